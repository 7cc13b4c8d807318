/* Ends the job early, and leaves the reason in its state for cgrade to read. */
#pragma once

#include "runner/job.h"

#include <unwind.h>

/* What an inspected job adds to a fault: see snapshot.h. Both are NULL in any other job. */
typedef struct {
    void (*see_frame)(struct _Unwind_Context *context, uintptr_t code);
    void (*see_memory)(void);
} FaultWitness;
extern FaultWitness fault_witness;

/* The caller has filled in the fields of `job.state->fault` that go with this kind. */
_Noreturn void fault_raise(FaultKind kind);

_Noreturn void fault_missing(const char *function);
_Noreturn void fault_bad_result(BadResult problem);
