/* Failures of code that could not be run, because it does not build or is not there. */
#pragma once

#include "explain/findings.h"
#include "judge/grading.h"

/* For a build with no image. */
void explain_unbuilt(const Grading *grading, Findings *findings, Failure *failure);

/* For a FAULT_MISSING in a call of `called`. */
void explain_missing(const Grading *grading, Findings *findings, const Function *called,
                     const Fault *fault, Failure *failure);
