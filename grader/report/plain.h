/* A result in the pieces of plain text that platforms show. They are in the arena, need a
 * fixed-width font, have no final line feed, and are empty where there is nothing to say. */
#pragma once

#include "result/result.h"

#define GRADER_FAILED "The fault is the grader's, not yours. Please tell the course staff."

/* At most `limit` bytes of whole characters, and then a short line if something was cut. */
const char *plain_clip(Arena *arena, const char *text, size_t limit);

/* All that belongs to no step: the cause, notes, penalties and what the compiler said. */
const char *plain_remarks(Arena *arena, const Result *result);

/* The headline, then the remarks. */
const char *plain_overview(Arena *arena, const Result *result);

/* The group's verdict and failure, and its advice. */
const char *plain_group(Arena *arena, const GroupResult *group);

/* A step, or the penalties. The rows add up to the result's score and maximum. */
typedef struct {
    const char *name;
    Points score, max_score; /* a bonus step has no maximum, and penalties are negative */
    bool passed;
    const char *detail;
} ScoreRow;

typedef struct {
    ScoreRow *items;
    size_t count;
} ScoreRows;

/* The details share `budget` bytes. */
ScoreRows plain_rows(Arena *arena, const Result *result, size_t budget);
