/* Ends the job early, and leaves the reason in its state for cgrade to read. */
#pragma once

#include "runner/job.h"

/* The caller has filled in the fields of `job.state->fault` that go with this kind. */
_Noreturn void fault_raise(FaultKind kind);

_Noreturn void fault_missing(const char *function);
_Noreturn void fault_bad_result(BadResult problem);
