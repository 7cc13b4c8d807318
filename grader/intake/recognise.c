#include "intake/recognise.h"

#include "base/error.h"
#include "intake/blackboard.h"
#include "intake/canvas.h"

/* Canvas's and Autolab's downloads have no folders. */
static bool may_be_from(const char *platform, const Listing *one) {
    return one->is_loose || (platform != CANVAS && platform != AUTOLAB);
}

static bool is_named_by(const char *platform, const Listing *one) {
    return may_be_from(platform, one) && platform_has_form(platform, one->top);
}

/* A student can give a file a name in any platform's form, so the platform is the first whose form
 * fits every name that is in some platform's. */
static bool guess_platform(const Listings *listings, const char **platform, GError **error) {
    const Listing *examples[PLATFORM_COUNT] = {0};
    const Listing *misfits[PLATFORM_COUNT] = {0};
    EACH_LISTING(one, listings) {
        if (one > listings->items && one->top == one[-1].top) {
            continue;
        }
        bool fits[PLATFORM_COUNT];
        bool fits_any = false;
        for (size_t i = 0; i < PLATFORM_COUNT; i++) {
            fits[i] = is_named_by(PLATFORMS[i], one);
            fits_any = fits_any || fits[i];
        }
        for (size_t i = 0; i < PLATFORM_COUNT && fits_any; i++) {
            (fits[i] ? examples : misfits)[i] = one;
        }
    }
    size_t partial = PLATFORM_COUNT;
    for (size_t i = 0; i < PLATFORM_COUNT; i++) {
        if (examples[i] != NULL && misfits[i] == NULL) {
            *platform = PLATFORMS[i];
            return true;
        }
        partial = examples[i] != NULL ? MIN(partial, i) : partial;
    }
    *platform = PLAIN_FOLDER;
    return partial == PLATFORM_COUNT ||
           fail_usage(error,
                      "%s is named as %s would, and %s as another platform would; grade each "
                      "platform's download apart, or say which this is with --from",
                      examples[partial]->top, PLATFORMS[partial], misfits[partial]->top);
}

/* The student's id is the folder's name, or the file's name without its extension. */
static Label plain_label(Arena *arena, const char *const *submit, const Listing *one) {
    if (!one->is_loose) {
        return (Label){.id = one->top, .file = ""};
    }
    if (!item_is_work(one->item) || g_strv_contains(submit, one->top)) {
        return (Label){0};
    }
    char *id = arena_strdup(arena, one->top);
    char *extension = strrchr(id, '.');
    if (extension != NULL && (is_archive_name(id) || g_ascii_strcasecmp(extension, ".c") == 0)) {
        *extension = '\0';
        id[strlen(id) - (g_str_has_suffix(id, ".tar") ? strlen(".tar") : 0)] = '\0';
    }
    return (Label){.id = id, .file = one->top};
}

/* Returns whether any name is in the platform's form. */
static bool label_all(Arena *arena, const char *const *submit, const Listings *listings,
                      const char *platform) {
    bool has_any = false;
    EACH_LISTING(one, listings) {
        if (one > listings->items && one->top == one[-1].top) {
            one->label = one[-1].label;
            continue;
        }
        has_any = has_any || is_named_by(platform, one);
        if (!may_be_from(platform, one) || !platform_read(arena, platform, one->top, &one->label)) {
            one->label = plain_label(arena, submit, one);
        }
    }
    return has_any;
}

/* Moodle numbers the participants afresh for each assignment, and anyone may name files as Canvas
 * does. Either would put two students' work under one id. */
static const char *find_shared_id(Arena *arena, const Listings *listings) {
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    EACH_LISTING(one, listings) {
        if (one->label.platform != CANVAS && one->label.platform != MOODLE) {
            continue;
        }
        const Listing *owner = g_hash_table_lookup(owners, one->label.id);
        if (owner != NULL && g_strcmp0(owner->label.name, one->label.name) != 0) {
            return arena_printf(arena, "%s and %s would give two names to student %s", owner->top,
                                one->top, one->label.id);
        }
        g_hash_table_insert(owners, (void *)one->label.id, one);
    }
    return NULL;
}

static bool refuse_doubt(const char *platform, const char *doubt, GError **error) {
    g_autofree char *option = g_ascii_strdown(platform, -1);
    return doubt == NULL ||
           fail_usage(error,
                      "this may not be a download from %s: %s. Give --from %s if it is, or --from "
                      "folder if each file or folder is a student of its own",
                      platform, doubt, option);
}

static bool settle_canvas(Arena *arena, const DownloadRequest *request, const Listings *listings,
                          const char **platform, GString *warnings, GError **error) {
    const char *tie = canvas_correct(arena, listings, request->known_ids);
    if (request->from != NULL) {
        if (tie != NULL) {
            g_string_append_printf(warnings, "%s, and was taken for the first's.\n", tie);
        }
        return true;
    }
    bool is_sure = false;
    const char *objection = canvas_objection(arena, listings, request->submit, &is_sure);
    if (is_sure) {
        g_string_append_printf(warnings,
                               "Each file was taken for a student. As a download from Canvas "
                               "(--from canvas), %s.\n",
                               objection);
        *platform = PLAIN_FOLDER;
        label_all(arena, request->submit, listings, PLAIN_FOLDER);
        return true;
    }
    return refuse_doubt(CANVAS, objection, error) &&
           (tie == NULL ||
            fail_usage(error,
                       "%s. Give --roster with Canvas's ids, --from canvas to take the first, or "
                       "--from folder if this is no download from Canvas",
                       tie));
}

bool recognise(Arena *arena, const DownloadRequest *request, const Listings *listings,
               const char **platform, GString *warnings, GError **error) {
    *platform = request->from;
    if (request->from == NULL && !guess_platform(listings, platform, error)) {
        return false;
    }
    if (!label_all(arena, request->submit, listings, *platform) && *platform != PLAIN_FOLDER) {
        return fail_usage(error, "nothing in %s is named as in a download from %s; check --from",
                          request->paths[0], *platform);
    }
    if (*platform == BLACKBOARD) {
        blackboard_correct(arena, listings, warnings);
    }
    return (*platform != CANVAS ||
            settle_canvas(arena, request, listings, platform, warnings, error)) &&
           (request->from != NULL ||
            refuse_doubt(*platform, find_shared_id(arena, listings), error));
}
