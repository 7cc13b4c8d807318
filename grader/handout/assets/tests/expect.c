/* Makes the examples' inputs and compares what comes back. */
#include "harness.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GARBAGE_BYTE = 0xBE, GARBAGE_INT = -0x41414142, REASON_ROOM = 2000 };

int harness_holds = 1;
static bool an_answer_held;
static int other_answers;
static char reason[REASON_ROOM];

void *harness_block(size_t size, const void *content, size_t content_size) {
    void *block = memset(malloc(size), GARBAGE_BYTE, size);
    return content != NULL ? memcpy(block, content, content_size) : block;
}

const void *harness_node(const void *list, size_t link_offset, size_t count) {
    for (; list != NULL && count > 0; count--) {
        memcpy((void *)&list, (const char *)list + link_offset, sizeof list);
    }
    return list;
}

/* Of several right answers, the first is the one to explain. */
void harness_expect(int holds, const char *pattern, ...) {
    harness_holds = holds;
    if (!holds && other_answers == 0) {
        va_list arguments;
        va_start(arguments, pattern);
        vsnprintf(reason, sizeof reason, pattern, arguments);
        va_end(arguments);
    }
}

typedef struct {
    char text[32];
} Spelling;

static Spelling spell(long double number, bool is_char) {
    Spelling spelling;
    if (number >= ' ' && number <= '~' && (is_char || strchr(harness_marks, (int)number) != NULL)) {
        snprintf(spelling.text, sizeof spelling.text, "'%c'", (int)number);
    } else {
        snprintf(spelling.text, sizeof spelling.text, "%.0Lf", number);
    }
    return spelling;
}

void harness_integer(const char *place, long index, long double actual, long double wanted,
                     const char *spelling, size_t size) {
    char subscript[32] = "";
    if (index >= 0) {
        snprintf(subscript, sizeof subscript, "[%ld]", index);
    }
    Spelling got = spell(actual, size == 1);
    Spelling right = spell(wanted, size == 1);
    const char *found = actual == GARBAGE_INT ? "not set" : got.text;
    if (spelling != NULL && (strcmp(spelling, "true") == 0 || strcmp(spelling, "false") == 0)) {
        found = actual != 0 ? "true" : "false";
    }
    harness_expect(actual == wanted, "%s%s is %s; it should be %s.", place, subscript, found,
                   spelling != NULL ? spelling : right.text);
}

void harness_real(const char *place, double actual, double wanted, double tolerance) {
    double allowed = tolerance * fmax(1, fabs(wanted)) * (1 + 1e-9);
    bool holds = isnan(wanted)
                     ? isnan(actual)
                     : actual == wanted || (isfinite(wanted) && fabs(actual - wanted) <= allowed);
    harness_expect(holds, "%s is %.15g; it should be %.15g.", place, actual, wanted);
}

static size_t without_end(const char *text, size_t size, const char *characters) {
    while (size > 0 && strchr(characters, text[size - 1]) != NULL) {
        size--;
    }
    return size;
}

/* A copy without what the mode forgives. */
static char *simplified(const char *text, int mode) {
    char *out = calloc(strlen(text) + 1, 1);
    size_t size = 0;
    int layout = mode & ~IN_ANY_CASE;
    for (; *text != '\0'; text++) {
        int c = (mode & IN_ANY_CASE) != 0 ? tolower((unsigned char)*text) : (unsigned char)*text;
        if (layout == HARNESS_BY_WORDS && isspace(c)) {
            size = without_end(out, size, " ");
            c = ' ';
        } else if (layout != HARNESS_EXACTLY && c == '\n') {
            size = without_end(out, size, " \t\r\v\f");
        }
        bool is_leading = size == 0 && ((layout == HARNESS_BY_WORDS && c == ' ') ||
                                        (layout == HARNESS_TRIMMED && c == '\n'));
        if (!is_leading) {
            out[size++] = (char)c;
        }
    }
    out[layout == HARNESS_EXACTLY ? size : without_end(out, size, " \t\r\v\f\n")] = '\0';
    return out;
}

void harness_text(const char *place, const char *actual, const char *wanted, int mode) {
    place = strcmp(place, "PRINTED") == 0 ? "The output" : place;
    if (actual == NULL) {
        harness_expect(false, "%s is NULL; it should be \"%.800s\".", place, wanted);
        return;
    }
    char *got = simplified(actual, mode);
    char *right = simplified(wanted, mode);
    bool has_lines = strchr(wanted, '\n') != NULL || strchr(actual, '\n') != NULL;
    harness_expect(strcmp(got, right) == 0,
                   has_lines ? "%s is:\n%.800s\nIt should be:\n%.800s"
                             : "%s is \"%.800s\"; it should be \"%.800s\".",
                   place, actual, wanted);
    free(got);
    free(right);
}

int harness_try(long *index, long number, long count) {
    static bool *is_taken;
    if (*index < 0 && !harness_holds) {
        return false;
    }
    if (is_taken == NULL || (*index < 0 && number == 0)) {
        free(is_taken);
        is_taken = calloc((size_t)count, sizeof *is_taken);
    }
    if (*index >= 0 && harness_holds) {
        is_taken[*index] = true;
        return false;
    }
    do {
        ++*index;
    } while (*index < count && is_taken[*index]);
    harness_holds = *index < count;
    if (!harness_holds && other_answers == 0) {
        strncat(reason, " No other element fits either.", sizeof reason - strlen(reason) - 1);
    }
    return harness_holds;
}

void harness_or_else(void) {
    an_answer_held = an_answer_held || harness_holds;
    harness_holds = !an_answer_held;
    other_answers++;
}

void harness_verdict(const char *preface) {
    bool passed = an_answer_held || harness_holds;
    int others = other_answers;
    harness_holds = true;
    an_answer_held = false;
    other_answers = 0;
    if (!passed && others > 0) {
        harness_fail("That is none of the %d right answers. Compared with the first, %s",
                     others + 1, reason);
    }
    if (!passed) {
        harness_fail("%s%s", preface, reason);
    }
}

void harness_check(const char *refusal) {
    if (refusal != NULL) {
        harness_fail("%s", refusal);
    }
}
