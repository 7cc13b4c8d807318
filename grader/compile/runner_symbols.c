#include "compile/runner_symbols.h"

#include <glib.h>

/* Defined as __wrap_NAME in runner/wrappers.c. */
static const char *const WRAPPED[] = {
    "malloc",        "calloc",       "aligned_alloc", "realloc", "reallocarray", "strdup",
    "strndup",       "getline",      "getdelim",      "free",    "time",         "clock",
    "clock_gettime", "timespec_get", "gettimeofday",  "getpid",  "fork",         "system",
    "write",         "_exit",        "_Exit",         NULL};

bool runner_wraps(const char *name) {
    return g_strv_contains(WRAPPED, name);
}

bool runner_supplies(const char *name) {
    return g_str_has_prefix(name, "__asan_") || g_str_has_prefix(name, "__ubsan_") ||
           g_str_has_prefix(name, "__sanitizer_") || g_str_has_prefix(name, "__cgrade_");
}
