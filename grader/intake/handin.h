/* Sorts the items of one student into attempts, and gathers the files of an attempt. */
#pragma once

#include "grade/grade.h"
#include "intake/cohort.h"
#include "intake/listing.h"

/* Adds the item to the attempt that its label names, in a list that starts as NULL. */
void handin_add(Arena *arena, Handin **list, const Listing *one);

/* Sets the student's attempts from the list, and lets the latest count. */
void handin_finish(Arena *arena, Handin *list, Student *student);

/* Lets this attempt count: sets the student's `submitted` and `is_late`. */
void handin_choose(Student *student, size_t attempt);

/* The student's folder on disk, or NULL if they have none. */
const char *handin_folder(Arena *arena, const Student *student);

/* What is graded of one of the student's attempts, in the arena. */
Submission handin_submission(Arena *arena, const Assignment *assignment, const Student *student,
                             size_t attempt);
