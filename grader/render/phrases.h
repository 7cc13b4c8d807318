/* Wording that several report formats share. The strings live in the arena, and are NULL where
 * there is nothing to say. */
#pragma once

#include "result/result.h"

typedef enum { STANDING_FULL, STANDING_PART, STANDING_NONE } Standing;

/* Whether a step passed in full (no group failed), in part, or earned nothing. */
Standing step_standing(const StepResult *step);

/* "8 of 10" */
const char *phrase_score(Arena *arena, Points score, Points max_score);

/* "19,371" */
const char *phrase_count(Arena *arena, size_t count);

/* "a", "a and b" or "a, b and c" */
const char *phrase_list(Arena *arena, const char *const *items, size_t count);

/* "lists.c:7, in sum" */
const char *phrase_place(Arena *arena, const Location *where);

/* "wrong result on case 3 of 1,093" */
const char *phrase_verdict(Arena *arena, const GroupResult *group);

/* For a group whose cases earn their own shares: "3 of 5 cases pass, which earns 1.2 of 2. Also
 * failing (wrong result): case 4." */
const char *phrase_credit(Arena *arena, const GroupResult *group);

/* "Earned with the reference's sum in place of yours." */
const char *phrase_borrowed(Arena *arena, const StepResult *step);

/* "12 more cases are run when this is marked." */
const char *phrase_withheld(Arena *arena, const Result *result);

/* Why a graded submission gave the cases nothing to run: it is empty, or nothing that they need
 * could be built. */
const char *phrase_nothing_ran(Arena *arena, const Result *result);

/* "Penalty of 0.5:" */
const char *phrase_penalty(Arena *arena, const Penalty *penalty);

/* "1.5 of 2", "not marked yet, of 2" or "-1" */
const char *phrase_rubric_mark(Arena *arena, const RubricMark *mark);

/* "lists.c:7"; or, if that line has gone, the code that was on it. */
const char *phrase_comment_place(Arena *arena, const ReviewComment *comment);

/* The variables at a failure's first line, as "i = 3, n = 3", with more lines if they are long. The
 * last line explains any ? among them. */
const char *phrase_variables(Arena *arena, const Failure *failure);

/* "In f(n = 0)", and then a line such as "called from f(n = 1)" for each further call. */
const char *phrase_calls(Arena *arena, const Failure *failure);

/* Splits a failure's summary. Its first line is prose, which may be wrapped. Further lines, which a
 * check's reason can have, may be a drawing and must keep their layout. */
typedef struct {
    const char *prose, *picture;
} Summary;
Summary phrase_summary(Arena *arena, const Failure *failure);

/* "with 4 bonus" */
const char *phrase_bonus(Arena *arena, const Result *result);

/* One line: "Mark: 8 of 10", "Mark: 12 of 10, with 4 bonus", "Provisional mark: 8 of 12", or "No
 * mark: " and the status in words. It does not include `result->cause`. */
const char *phrase_headline(Arena *arena, const Result *result);
