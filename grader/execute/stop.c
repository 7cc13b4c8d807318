#include "execute/stop.h"

#include <signal.h>

static Verdict signal_verdict(int signal) {
    switch (signal) {
    case SIGXFSZ:
        return VERDICT_FILE_LIMIT;
    case SIGSYS:
        return VERDICT_PROCESS_LIMIT;
    default:
        return VERDICT_CRASH;
    }
}

static Verdict death_verdict(const Stop *stop) {
    static const Verdict of_fault[] = {
        [FAULT_LOAD] = VERDICT_BUILD_ERROR,     [FAULT_MISSING] = VERDICT_MISSING_FUNCTION,
        [FAULT_EXIT] = VERDICT_EXITED,          [FAULT_STACK] = VERDICT_RUNAWAY_RECURSION,
        [FAULT_ADDRESS] = VERDICT_MEMORY_ERROR, [FAULT_UNDEFINED] = VERDICT_UNDEFINED_BEHAVIOUR,
        [FAULT_RESULT] = VERDICT_WRONG_RESULT,  [FAULT_MEMORY] = VERDICT_MEMORY_LIMIT,
        [FAULT_OUTPUT] = VERDICT_OUTPUT_LIMIT,  [FAULT_FORK] = VERDICT_PROCESS_LIMIT,
        [FAULT_PAUSED] = VERDICT_GARBLED,
    };
    const Fault *fault = &stop->state.fault;
    if (fault->kind == FAULT_NONE) {
        return stop->signal != 0 ? signal_verdict(stop->signal) : VERDICT_EXITED;
    }
    if (fault->kind == FAULT_SIGNAL) {
        return signal_verdict(fault->signal);
    }
    /* To a student these are one mistake each, whichever tool happened to notice. */
    if (fault->kind == FAULT_UNDEFINED && strcmp(fault->check, "out-of-bounds-index") == 0) {
        return VERDICT_MEMORY_ERROR;
    }
    if (fault->kind == FAULT_RESULT &&
        (fault->bad_result == BAD_POINTER || fault->bad_result == BAD_LOCAL)) {
        return VERDICT_MEMORY_ERROR;
    }
    return fault->kind < G_N_ELEMENTS(of_fault) ? of_fault[fault->kind] : VERDICT_GARBLED;
}

Verdict stop_verdict(const Stop *stop) {
    /* A limit outranks the signal with which it was enforced. */
    static const Verdict of_stop[] = {
        [STOP_FINISHED] = VERDICT_GARBLED,    [STOP_REFUSED] = VERDICT_GARBLED,
        [STOP_CPU] = VERDICT_CPU_LIMIT,       [STOP_WALL] = VERDICT_WALL_LIMIT,
        [STOP_MEMORY] = VERDICT_MEMORY_LIMIT, [STOP_OUTPUT] = VERDICT_OUTPUT_LIMIT,
        [STOP_FILES] = VERDICT_FILE_LIMIT,    [STOP_PROCESSES] = VERDICT_PROCESS_LIMIT,
        [STOP_ALLOWANCE] = VERDICT_DEADLINE,
    };
    return stop->kind == STOP_DIED ? death_verdict(stop) : of_stop[stop->kind];
}
