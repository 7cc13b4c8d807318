/* A case as a student reads it. What is filled in lives in the arena. */
#pragma once

#include "case/describe_text.h"
#include "spec/assignment.h"

#define INPUT_LABEL "input"

/* The title, hint, calls up to and including `last_call`, and the inputs that they name. */
void describe_inputs(Arena *arena, const Assignment *assignment, const Case *test, size_t last_call,
                     Failure *failure);
