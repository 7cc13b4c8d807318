#include "intake/canvas.h"

#include "intake/name_match.h"

/* What the names that have only one reading say. */
typedef struct {
    GHashTable *known_ids;
    GHashTable *names; /* by user id */
    gint64 lowest_file, highest_file;
} CanvasEvidence;

/* The reading in which the user id is the last word of the name. */
static bool next_reading(Arena *arena, const char *top, const Label *label, Label *next) {
    if (label->name == NULL || label->is_late || label->number == 0) {
        return false;
    }
    size_t name_length = strlen(label->name) + strlen("_") + strlen(label->id);
    if (!platform_read(arena, CANVAS, top + name_length, next) || next->name != NULL) {
        return false;
    }
    next->name = arena_printf(arena, "%.*s", (int)name_length, top);
    return true;
}

/* The weights put the roster above the guesses that come from the numbers' sizes: files that were
 * uploaded in the same weeks have ids close together, and a site has more files than users. */
static int likelihood(const CanvasEvidence *evidence, const Label *reading) {
    const char *owner = g_hash_table_lookup(evidence->names, reading->id);
    bool is_listed =
        evidence->known_ids != NULL && g_hash_table_contains(evidence->known_ids, reading->id);
    bool is_close = reading->number >= evidence->lowest_file / 2 &&
                    reading->number / 2 <= evidence->highest_file;
    bool is_team = g_regex_match_simple("(team|pair|gr[ou]+p+[eo]?)_\\d{1,3}$", reading->name,
                                        G_REGEX_RAW | G_REGEX_CASELESS, 0);
    int ownership = owner == NULL ? 0 : strcmp(owner, reading->name) == 0 ? 8 : -8;
    return ownership + (is_listed ? 3 : 0) + (is_close ? 2 : 0) + (is_team ? 1 : 0) +
           (reading->number > g_ascii_strtoll(reading->id, NULL, 10) ? 1 : 0);
}

static const char *choose_reading(Arena *arena, const CanvasEvidence *evidence, Listing *one) {
    const char *rival = NULL;
    Label next;
    for (Label reading = one->label; next_reading(arena, one->top, &reading, &next);
         reading = next) {
        int lead = likelihood(evidence, &next) - likelihood(evidence, &one->label);
        rival = lead == 0 ? next.id : lead > 0 ? NULL : rival;
        one->label = lead > 0 ? next : one->label;
    }
    return rival == NULL ? NULL
                         : arena_printf(arena, "%s could be from Canvas's user %s or user %s",
                                        one->top, one->label.id, rival);
}

const char *canvas_correct(Arena *arena, const Listings *listings, GHashTable *known_ids) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    CanvasEvidence evidence = {known_ids, names, G_MAXINT64, 0};
    EACH_LISTING(one, listings) {
        const Label *label = &one->label;
        if (label->platform == CANVAS && !next_reading(arena, one->top, label, &(Label){0})) {
            g_hash_table_insert(names, (void *)label->id, (void *)label->name);
            evidence.highest_file = MAX(evidence.highest_file, label->number);
            evidence.lowest_file =
                MIN(evidence.lowest_file, label->number > 0 ? label->number : G_MAXINT64);
        }
    }
    const char *doubt = NULL;
    EACH_LISTING(one, listings) {
        const char *tie =
            one->label.platform == CANVAS ? choose_reading(arena, &evidence, one) : NULL;
        doubt = doubt != NULL ? doubt : tie;
    }
    return doubt;
}

/* Canvas numbers a file whose name the student has used before. */
static const char *find_repeat(Arena *arena, const Listings *listings) {
    g_autoptr(GHashTable) tops = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH_LISTING(one, listings) {
        if (one->label.platform != CANVAS) {
            continue;
        }
        char *key = g_strdup_printf("%zu/%s/%s", one->source, one->label.id, one->label.file);
        const char *earlier = g_hash_table_lookup(tops, key);
        g_hash_table_insert(tops, key, (void *)one->top);
        if (earlier != NULL) {
            return arena_printf(arena, "%s and %s would be one student's two files of one name",
                                earlier, one->top);
        }
    }
    return NULL;
}

static bool is_asked_for(const char *const *submit, const char *name) {
    for (; *submit != NULL; submit++) {
        if (name_match(name, *submit, &(uint64_t){0}) != NAME_UNRELATED) {
            return true;
        }
    }
    return false;
}

const char *canvas_objection(Arena *arena, const Listings *listings, const char *const *submit,
                             bool *is_sure) {
    const Listing *first = NULL;
    const Listing *namesake = NULL;
    size_t named = 0;
    size_t plain = 0;
    size_t unasked = 0;
    bool is_uniform = true; /* all start with one word, as when an instructor has named them */
    const char *last_plain = "";
    EACH_LISTING(one, listings) {
        const Label *label = &one->label;
        if (label->platform != CANVAS) {
            plain += label->id != NULL && strcmp(label->id, last_plain) != 0;
            last_plain = label->id != NULL ? label->id : last_plain;
            continue;
        }
        first = first != NULL ? first : one;
        named++;
        is_uniform = is_uniform && !label->is_late && label->name != NULL &&
                     strcmp(label->name, first->label.name) == 0;
        namesake = strcmp(label->id, first->label.id) != 0 ? one : namesake;
        unasked += one->source == first->source && item_is_work(one->item) &&
                   !is_asked_for(submit, label->file);
    }
    const char *repeat = find_repeat(arena, listings);
    *is_sure = repeat != NULL && is_uniform;
    if (repeat != NULL || first == NULL) {
        return repeat;
    }
    if (plain > named) {
        return arena_printf(arena, "%s is named as Canvas would, but most of the rest is not",
                            first->top);
    }
    if (is_uniform && namesake != NULL) {
        return arena_printf(arena, "%s and %s would be from two students of one name", first->top,
                            namesake->top);
    }
    return is_uniform && unasked > 1
               ? arena_printf(arena, "%s and the others would all be one student's", first->top)
               : NULL;
}
