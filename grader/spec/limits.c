/* The key `limits`. */
#include "spec/loader.h"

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

bool limits_read(Limits *limits, const Node *map, GError **error) {
    const size_t plenty = 65536 * MEGABYTE;
    *limits = (Limits){.cpu = 3,
                       .wall = 3,
                       .memory = 512 * MEGABYTE,
                       .output = MEGABYTE,
                       .file_size = 16 * MEGABYTE,
                       .compile_time = 15,
                       .compile_memory = 1024 * MEGABYTE,
                       .deadline = 120};
    int64_t processes = 0;
    bool ok = setting_keys(map,
                           WORDS("cpu", "wall", "memory", "output", "file_size", "processes",
                                 "compile_time", "compile_memory", "deadline"),
                           NULL, error) &&
              read_seconds(map, "cpu", &limits->cpu, error) &&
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
