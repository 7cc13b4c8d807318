/* What a case gave, as a student reads it. What is filled in lives in the arena. */
#pragma once

#include "case/assess.h"
#include "case/describe.h"
#include "execute/batch.h"

/* The verdict, a summary, expected beside actual, and where they differ. */
void describe_mismatch(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                       const Mismatch *at, Failure *failure);

/* The same for a reply that the case's check refused. */
void describe_refusal(Arena *arena, const GridStyle *grid, const Case *test, const Reply *reply,
                      Bytes reason, Failure *failure);

/* What was printed and is not shown yet, with the input where it was typed if `stop` tells that. */
void describe_outputs(Arena *arena, const Case *test, const Stop *stop, Failure *failure);
