/* The short text that goes with a mark in Blackboard's and Moodle's tables. */
#pragma once

#include "result/result.h"

/* The mark, the steps' marks, the rubric's, the penalties, the notes from `first_note` on, and
 * the staff's comments. It names no group and no case, so it holds nothing that is hidden from the
 * student. Both platforms show it as HTML, so it is escaped. It lives in the arena. */
const char *comment_write(Arena *arena, const Result *result, size_t first_note);

/* Whether comment_write() wrote this cell, on an earlier round through the platform. */
bool comment_is_ours(const char *cell);
