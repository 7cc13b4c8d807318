/* A case as a student reads it. What is filled in lives in the arena. */
#pragma once

#include "result/result.h"
#include "spec/assignment.h"

#define INPUT_LABEL "input"

/* The title, hint, calls up to and including `last_call`, and the inputs that they name. */
void describe_inputs(Arena *arena, const Assignment *assignment, const Case *test, size_t last_call,
                     Failure *failure);

/* A long text is shown as this many lines from its start and from its end. */
enum { HEAD_LINES = 12, TAIL_LINES = 68 };

/* Printable and of a readable length. The end of an `endless` text is not shown. */
const char *describe_text(Arena *arena, Bytes text, bool endless);

size_t count_lines(Bytes text);
