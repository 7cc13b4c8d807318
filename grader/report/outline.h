/* A result in the pieces of plain text that platforms show. They are in the arena, need a
 * fixed-width font, have no final line feed, and are empty where there is nothing to say. */
#pragma once

#include "judge/result.h"

#define GRADER_FAILED "The fault is the grader's, not yours. Please tell the course staff."

/* At most `limit` bytes of whole characters, and then a short line if something was cut. */
const char *outline_clip(Arena *arena, const char *text, size_t limit);

/* All that belongs to no step: the cause, notes, penalties and what the compiler said. */
const char *outline_remarks(Arena *arena, const Result *result);

/* The headline, then the remarks. */
const char *outline_overview(Arena *arena, const Result *result);

/* The group's verdict and failure, and its advice. */
const char *outline_group(Arena *arena, const GroupResult *group);

/* A step, or the penalties. The rows add up to the result's score and maximum. */
typedef struct {
    const char *name;
    Points score, max_score; /* a bonus step has no maximum, and penalties are negative */
    bool passed;
    const char *detail;
} Row;

typedef struct {
    Row *items;
    size_t count;
} Rows;

/* The details share `budget` bytes. */
Rows outline_rows(Arena *arena, const Result *result, size_t budget);
