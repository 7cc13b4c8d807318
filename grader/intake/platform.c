#include "intake/platform.h"

#include <time.h>

const char CANVAS[] = "Canvas", MOODLE[] = "Moodle", BLACKBOARD[] = "Blackboard",
           BRIGHTSPACE[] = "Brightspace", GRADESCOPE[] = "Gradescope", AUTOLAB[] = "Autolab";

const char PLAIN_FOLDER[] = "folder";

const char *const PLATFORMS[] = {GRADESCOPE, MOODLE, BLACKBOARD, BRIGHTSPACE, CANVAS, AUTOLAB};

#define BLACKBOARD_STEM "(?<id>.+?)_attempt_(?<when>\\d{4}(?:-\\d\\d){5})"
#define AUTOLAB_ID "(?<id>[^ @]+@[^ @_]+)"
#define AUTOLAB_VERSION "(?<when>(?<number>\\d+))"

/* Each pattern must match a whole name. Its named groups fill in the Label: id, name, when, late,
 * number and file. */
static const struct {
    const char *platform, *pattern;
} NAME_PATTERNS[] = {
    {MOODLE, "(?<name>.*?)(?:_(?<id>\\d+))?_assignsubmission_[a-z]+(?:_(?<file>.*))?"},
    {BLACKBOARD, BLACKBOARD_STEM "(?:\\.txt|_(?<file>.+))"},
    {BRIGHTSPACE,
     "(?<id>\\d+)-\\d+ - (?<name>.+?) ?- (?<when>(?:(?! - ).)*?\\d{4}.*?)(?: - (?<file>.+))?"},
    {CANVAS, "(?<late>LATE_)?anon_(?<id>[A-Za-z0-9]+)_(?:(?<number>\\d+)_)?(?<file>.+)"},
    {CANVAS, "(?<name>[^ .@]*?)_(?<late>(?i)LATE_)?(?<id>\\d+)_"
             "(?:(?<number>\\d+)_|(?=(?:text|link)\\.html$))(?<file>.+)"},
    /* Autolab puts the address before the last two words of the name that it stored, which is
     * "3_lab.c", "3_my_lab.c" or, from its older versions, "address_3_lab.c". */
    {AUTOLAB, AUTOLAB_ID "_(?:\\k<id>_)?" AUTOLAB_VERSION "_(?:\\k<id>_)?(?<file>.+)"},
    {AUTOLAB, AUTOLAB_VERSION "_" AUTOLAB_ID "_(?<file>[^_]+_[^_]+)"},
};

static const GRegex *name_regex(size_t index) {
    static GRegex *compiled[G_N_ELEMENTS(NAME_PATTERNS)];
    if (compiled[index] == NULL) {
        g_autofree char *whole = g_strconcat("^", NAME_PATTERNS[index].pattern, "\\z", NULL);
        compiled[index] = g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    }
    return compiled[index];
}

static const char *fetch(Arena *arena, const GMatchInfo *match, const char *group) {
    g_autofree char *text = g_match_info_fetch_named(match, group);
    return text != NULL && *text != '\0' ? arena_strdup(arena, text) : NULL;
}

/* Brightspace writes 5:15 PM as "515 PM", which strptime() would take for hour 51. */
static char *restore_colon(const char *when) {
    g_autoptr(GRegex) clock = g_regex_new(" (\\d?\\d)[_:.]?(\\d\\d)(?:[^a-z0-9]*([AP])\\.?M\\.?)?$",
                                          G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace(clock, when, -1, 0, " \\1:\\2 \\3M", 0, NULL);
}

static const char *read_time(Arena *arena, const char *platform, const char *when) {
    static const char *const TIME_FORMATS[] = {
        "%Y-%m-%d-%H-%M-%S",  "%b %d, %Y %I:%M %p", "%d %b %Y %I:%M %p",
        "%d %b, %Y %I:%M %p", "%Y-%m-%d %I:%M %p",  "%b %d, %Y %H:%M M",
        "%d %b %Y %H:%M M",   "%d %b, %Y %H:%M M",  "%Y-%m-%d %H:%M M",
    };
    g_autofree char *text = platform == BRIGHTSPACE ? restore_colon(when) : g_strdup(when);
    for (size_t i = 0; text != NULL && i < G_N_ELEMENTS(TIME_FORMATS); i++) {
        struct tm time = {0};
        const char *end = strptime(text, TIME_FORMATS[i], &time);
        char written[32];
        if (end != NULL && *end == '\0' && strftime(written, sizeof written, "%F %T", &time) > 0) {
            return arena_strdup(arena, written);
        }
    }
    return NULL;
}

const char *platform_named(const char *name) {
    for (size_t i = 0; i < PLATFORM_COUNT; i++) {
        if (g_ascii_strcasecmp(name, PLATFORMS[i]) == 0) {
            return PLATFORMS[i];
        }
    }
    return g_ascii_strcasecmp(name, PLAIN_FOLDER) == 0 ? PLAIN_FOLDER : NULL;
}

static GMatchInfo *match_name(const char *platform, const char *name) {
    for (size_t i = 0; i < G_N_ELEMENTS(NAME_PATTERNS); i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (NAME_PATTERNS[i].platform == platform &&
            g_regex_match(name_regex(i), name, 0, &match)) {
            return g_steal_pointer(&match);
        }
    }
    return NULL;
}

bool platform_has_form(const char *platform, const char *name) {
    g_autoptr(GMatchInfo) match = match_name(platform, name);
    return match != NULL || (platform == GRADESCOPE && strcmp(name, GRADESCOPE_METADATA) == 0);
}

bool platform_read(Arena *arena, const char *platform, const char *name, Label *label) {
    g_autoptr(GMatchInfo) match = match_name(platform, name);
    if (match == NULL) {
        return false;
    }
    const char *number = fetch(arena, match, "number");
    *label = (Label){platform,
                     fetch(arena, match, "id"),
                     fetch(arena, match, "name"),
                     fetch(arena, match, "when"),
                     NULL,
                     fetch(arena, match, "late") != NULL,
                     fetch(arena, match, "file"),
                     number != NULL ? g_ascii_strtoll(number, NULL, 10) : 0};
    label->id = label->id != NULL ? label->id : label->name;
    label->file = label->file != NULL ? label->file : "";
    if (label->attempt != NULL) {
        label->submitted = read_time(arena, platform, label->attempt);
    }
    return label->id != NULL;
}

bool platform_recognises(const char *path) {
    g_autofree char *name = g_strndup(path, strcspn(path, "/"));
    for (size_t i = 0; i < PLATFORM_COUNT; i++) {
        if (platform_has_form(PLATFORMS[i], name)) {
            return true;
        }
    }
    return false;
}

bool platform_is_receipt(const char *name) {
    return g_str_has_suffix(name, ".txt") &&
           g_regex_match_simple(BLACKBOARD_STEM "\\.txt$", name, G_REGEX_RAW, 0);
}

/* The file's id follows the student's. A group's name may end in the same number as that. */
const char *canvas_file_id(Arena *arena, const char *name, const char *id, const char **file) {
    g_auto(GStrv) parts = g_strsplit(name, "_", -1);
    const char *found = NULL;
    for (char **part = parts; part[0] != NULL && part[1] != NULL && part[2] != NULL; part++) {
        if (strcmp(part[0], id) == 0 && (found == NULL || strcmp(found, id) == 0) &&
            g_ascii_string_to_unsigned(part[1], 10, 0, G_MAXUINT64, NULL, NULL)) {
            found = arena_strdup(arena, part[1]);
            *file = arena_own(arena, g_strjoinv("_", part + 2), g_free);
        }
    }
    return found;
}
