#include "spec/files/suite_parts.h"

static bool fits_any(const char *const *patterns, const char *name) {
    while (*patterns != NULL && !g_pattern_match_simple(*patterns, name)) {
        patterns++;
    }
    return *patterns != NULL;
}

bool suite_takes(const SuiteParts *suite, const char *test) {
    return (*suite->only == NULL || fits_any(suite->only, test)) && !fits_any(suite->except, test);
}
