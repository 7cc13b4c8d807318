/* Whether a text is the one that was expected. */
#pragma once

#include "base/arena.h"

typedef enum {
    TEXT_LINES,
    TEXT_TRIMMED,
    TEXT_EXACT,
    TEXT_TOKENS,
    TEXT_PATTERN,
    TEXT_BYTES, /* no spec asks for it: it is for expected content that is binary */
} TextMode;

/* Whether the tolerance holds for a whole number of an expected text. If it is unsaid, it does. */
typedef enum { WHOLE_UNSAID, WHOLE_CLOSE, WHOLE_EXACT } WholeNumbers;

typedef struct {
    TextMode text;
    bool ignore_case;
    bool any_order;
    double tolerance; /* negative when the spec gives none */
    bool is_absolute; /* the tolerance does not grow with the expected number */
    WholeNumbers whole_numbers;
    bool ignore_prompts; /* case/prompts.h takes them out; here, blank lines then do not count */
} Comparison;

bool texts_match(Bytes expected, Bytes actual, const Comparison *comparison);

/* For texts that do not match: a few printable lines that point at the first differing place,
 * with invisible characters made visible. */
const char *texts_difference(Arena *arena, Bytes expected, Bytes actual,
                             const Comparison *comparison);
