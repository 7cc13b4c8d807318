/* Parts of a result as plain text, for the formats that embed it in a structure of their own. The
 * strings live in the arena, need a fixed-width font, have no final line feed, and are empty where
 * there is nothing to say. */
#pragma once

#include "result/result.h"

#define GRADER_FAILED "The fault is the grader's, not yours. Please tell the course staff."

/* Cuts the text to at most `limit` bytes, between characters, and adds a line to say so if it
 * did. */
const char *plain_clip(Arena *arena, const char *text, size_t limit);

/* Everything that belongs to no step: the cause, notes, penalties and compiler diagnostics. */
const char *plain_remarks(Arena *arena, const Result *result);

/* The headline, then the remarks. */
const char *plain_overview(Arena *arena, const Result *result);

/* The group's verdict and failure, and its advice. */
const char *plain_group(Arena *arena, const GroupResult *group);

/* A row of a table of scores: one step, or all the penalties. The rows add up to the result's score
 * and maximum. */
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

/* The rows' details are cut to about `budget` bytes in all. */
ScoreRows plain_rows(Arena *arena, const Result *result, size_t budget);
