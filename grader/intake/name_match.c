#include "intake/name_match.h"

#include <glib.h>
#include <string.h>

/* Canvas adds "-2", and from the eighth time a UUID; browsers and file managers add the others. */
static bool is_resubmission_suffix(const char *suffix, uint64_t *number) {
    if (suffix[0] == '-' && g_uuid_string_is_valid(suffix + 1)) {
        *number = UINT64_MAX;
        return true;
    }
    *number = g_ascii_strtoull(suffix + strcspn(suffix, "0123456789"), NULL, 10);
    return g_regex_match_simple("^(-\\d+| ?\\(\\d+\\)| \\d+|( -)? copy)+$", suffix,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

NameMatch name_match(const char *name, const char *wanted, uint64_t *number) {
    if (g_ascii_strcasecmp(name, wanted) == 0) {
        return strcmp(name, wanted) == 0 ? NAME_EXACT : NAME_OTHER_CASE;
    }
    const char *extension = strrchr(wanted, '.');
    size_t stem = extension != NULL ? (size_t)(extension - wanted) : strlen(wanted);
    if (extension == NULL || g_ascii_strncasecmp(name, wanted, stem) != 0) {
        return NAME_UNRELATED;
    }
    const char *rest = name + stem;
    const char *ending = rest + strcspn(rest, ".");
    g_autofree char *suffix = g_strndup(rest, (size_t)(ending - rest));
    if (*suffix != '\0' && !is_resubmission_suffix(suffix, number)) {
        return NAME_UNRELATED;
    }
    if (g_ascii_strcasecmp(ending, extension) == 0) {
        return NAME_RESUBMITTED;
    }
    /* "lab.c.txt", "lab.c.c" and "lab.cpp" */
    return g_ascii_strncasecmp(ending, extension, strlen(extension)) == 0 ? NAME_OTHER_EXTENSION
                                                                          : NAME_UNRELATED;
}

static int compare_without_numbers(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, G_CSET_DIGITS);
        b += strspn(b, G_CSET_DIGITS);
        if (*a != *b || *a == '\0') {
            return (unsigned char)*a - (unsigned char)*b;
        }
    }
}

bool name_is_version(const char *a, const char *b) {
    return compare_without_numbers(a, b) == 0;
}

int name_compare(const char *a, const char *b) {
    int order = compare_without_numbers(a, b);
    return order != 0 ? order : strverscmp(b, a);
}
