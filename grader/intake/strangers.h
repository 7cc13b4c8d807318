/* Tells which of the files that a pattern fits are no part of the student's solution. */
#pragma once

#include "spec/assignment.h"

/* The provided file of which this is the student's copy, edited or not; or NULL. */
const File *stranger_original(const Assignment *assignment, const File *file);

/* Whether it is a cmocka test, or one of the handout's own files. */
bool stranger_is_test(Arena *arena, const Assignment *assignment, const File *file);

bool defines_graded(Arena *arena, const Assignment *assignment, const File *file);
