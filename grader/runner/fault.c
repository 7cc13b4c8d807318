#include "runner/fault.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>
#include <unwind.h>

enum { DEEPEST_FRAME = 256 };

FaultWitness fault_witness;

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *context, void *depth) {
    Fault *fault = &job.state->fault;
    int is_exact = 0;
    uintptr_t address = _Unwind_GetIPInfo(context, &is_exact);
    /* A return address may already belong to the next line. */
    uintptr_t offset = image_offset(is_exact != 0 ? address : address - 1);
    if (offset != 0 && fault->frame_count < MAX_FRAMES) {
        fault->frames[fault->frame_count++] = offset;
    }
    if (fault_witness.see_frame != NULL) {
        fault_witness.see_frame(context, offset);
    }
    return ++*(int *)depth < DEEPEST_FRAME ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/* Walking the stack or flushing may itself crash on wrecked memory, and that comes back here. So
 * each stage is tried only once, and the most useful comes first. */
void fault_raise(FaultKind kind) {
    static volatile sig_atomic_t stage;
    Fault *fault = &job.state->fault;
    if (getpid() != job.pid) {
        _exit(128); /* a process that student code started */
    }
    if (stage == 0) {
        stage = 1;
        fault->kind = kind;

        int depth = 0;
        _Unwind_Backtrace(add_frame, &depth);
    }
    if (stage == 1) {
        stage = 2;
        fflush_unlocked(stdout);
    }
    if (stage == 2 && fault_witness.see_memory != NULL) {
        stage = 3;
        fault_witness.see_memory();
    }
    _exit(1);
}

void fault_missing(const char *function) {
    snprintf(job.state->fault.function, sizeof job.state->fault.function, "%s", function);
    fault_raise(FAULT_MISSING);
}

void fault_bad_result(BadResult problem) {
    job.state->fault.bad_result = problem;
    fault_raise(FAULT_RESULT);
}
