/* The key `limits`. */
#include "spec/limit.h"

#include "yaml/setting.h"

#define MEGABYTE ((size_t)1 << 20)

static bool read_seconds(const Node *map, const char *key, double *seconds, GError **error) {
    const Node *node = setting(map, key);
    return node == NULL ||
           (node_number(node, seconds, NULL) && *seconds >= 0.001 && *seconds <= 86400) ||
           node_fail_wanted(node, "a number of seconds from 0.001 to 86400", error);
}

static bool read_size(const Node *map, const char *key, size_t most, size_t *size, GError **error) {
    static const char *const UNITS[] = {"KB", "MB", "GB"};
    const Node *node = setting(map, key);
    if (node == NULL) {
        return true;
    }
    char *unit = NULL;
    double bytes = g_ascii_strtod(node->text.data, &unit);
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++) {
        bytes *= 1024;
        if (g_ascii_strcasecmp(unit + strspn(unit, " "), UNITS[i]) == 0 && bytes >= 1) {
            *size = (size_t)MIN(bytes, (double)most);
            return bytes <= (double)most ||
                   node_fail(node, error, "'%s' can be at most %zu MB", key, most / MEGABYTE);
        }
    }
    return node_fail_wanted(node, "a size with KB, MB or GB, such as 64 MB", error);
}

#define CALL_LIMIT_KEYS "cpu", "wall", "memory", "output", "file_size", "processes"
#define SUBMISSION_LIMIT_KEYS "compile_time", "compile_memory", "deadline"

static bool read_over(Limits *limits, const Node *map, GError **error) {
    const size_t plenty = 65536 * MEGABYTE;
    int64_t processes = (int64_t)limits->processes;
    bool ok = read_seconds(map, "cpu", &limits->cpu, error) &&
              read_seconds(map, "wall", &limits->wall, error) &&
              read_size(map, "memory", plenty, &limits->memory, error) &&
              read_size(map, "output", 8 * MEGABYTE, &limits->output, error) &&
              read_size(map, "file_size", plenty, &limits->file_size, error) &&
              setting_integer(map, "processes", 0, 1000, &processes, error) &&
              read_seconds(map, "compile_time", &limits->compile_time, error) &&
              read_size(map, "compile_memory", plenty, &limits->compile_memory, error) &&
              read_seconds(map, "deadline", &limits->deadline, error);
    limits->processes = (size_t)processes;
    return ok;
}

bool limits_read(Limits *limits, const Node *map, GError **error) {
    *limits = (Limits){.cpu = 3,
                       .wall = 3,
                       .memory = 512 * MEGABYTE,
                       .output = MEGABYTE,
                       .file_size = 16 * MEGABYTE,
                       .compile_time = 15,
                       .compile_memory = 1024 * MEGABYTE,
                       .deadline = 120};
    return setting_keys(map, WORDS(CALL_LIMIT_KEYS, SUBMISSION_LIMIT_KEYS), NULL, error) &&
           read_over(limits, map, error);
}

/* A group has only half of what is left of the deadline, so a longer limit would be a false
 * promise.
 */
static bool fits_deadline(const Node *node, double seconds, double deadline, GError **error) {
    return node == NULL || seconds <= deadline / 2 ||
           node_fail(node, error,
                     "this is over half of the deadline of %g s for a whole submission; raise "
                     "'deadline' in the top level's 'limits'",
                     deadline);
}

bool limits_override(Limits *limits, const Node *map, GError **error) {
    for (const char *const *key = WORDS(SUBMISSION_LIMIT_KEYS); *key != NULL; key++) {
        if (setting(map, *key) != NULL) {
            return node_fail(setting(map, *key), error,
                             "'%s' is for a whole submission; set it in the top level's 'limits'",
                             *key);
        }
    }
    const char *const *keys = WORDS(CALL_LIMIT_KEYS); /* in the order of LimitKind */
    for (unsigned kind = 0; keys[kind] != NULL; kind++) {
        limits->own |= setting(map, keys[kind]) != NULL ? 1U << kind : 0;
    }
    return setting_keys(map, keys, NULL, error) && read_over(limits, map, error) &&
           fits_deadline(setting(map, "cpu"), limits->cpu, limits->deadline, error) &&
           fits_deadline(setting(map, "wall"), limits->wall, limits->deadline, error);
}

void limits_widen(Limits *limits, const Limits *other) {
    limits->cpu = MAX(limits->cpu, other->cpu);
    limits->wall = MAX(limits->wall, other->wall);
    limits->memory = MAX(limits->memory, other->memory);
    limits->output = MAX(limits->output, other->output);
    limits->file_size = MAX(limits->file_size, other->file_size);
    limits->processes = MAX(limits->processes, other->processes);
}
