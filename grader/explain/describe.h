/* A case and its outcome as a student reads them. What is filled in lives in the arena. */
#pragma once

#include "case/assess.h"
#include "execute/batch.h"
#include "result/result.h"

#define INPUT_LABEL "input"

/* The title, hint, calls up to and including `last_call`, and the inputs that they name. */
void describe_inputs(Arena *arena, const Assignment *assignment, const Case *test, size_t last_call,
                     Failure *failure);

/* The verdict, a summary, expected beside actual, and where they differ. */
void describe_mismatch(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                       const Mismatch *at, Failure *failure);

/* The same for a reply that the case's check refused. */
void describe_refusal(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                      Bytes reason, Failure *failure);

/* What was printed and is not shown yet, with the input where it was typed if `stop` tells that. */
void describe_outputs(Arena *arena, const Case *test, const Stop *stop, Failure *failure);

/* Printable and of a readable length; the end is kept too unless it is `endless`. */
const char *describe_text(Arena *arena, Bytes text, bool endless);
