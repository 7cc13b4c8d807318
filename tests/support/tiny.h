/* A small assignment in a scratch folder. Its steps `first`, `second` and `third` are worth a point
 * each, and grade `int first(int n)` and so on, which return n + 1, n + 2 and n + 3. */
#pragma once

#include "support/test.h"

#define TINY_FIRST "int first(int n) {\n    return n + 1;\n}\n"
#define TINY_SECOND "int second(int n) {\n    return n + 2;\n}\n"
#define TINY_THIRD "int third(int n) {\n    return n + 3;\n}\n"

/* `settings` are more lines for the top of its spec. Returns its folder. */
const char *tiny_assignment(const char *settings);

/* Grades the source, which needs no #include of the header. */
json_t *tiny_grade(const char *assignment, const char *source);

/* The three steps' scores, such as "101". */
const char *tiny_scores(json_t *result);

/* All of the result as text, to search. */
const char *tiny_text(json_t *result);
