/* Puts loaded student code through a group's cases, up to the first that fails. */
#pragma once

#include "case/assess.h"
#include "execute/trusted.h"
#include "prepare/artifacts.h"

typedef enum {
    TRIAL_PASSED,
    TRIAL_STOPPED,  /* there was no answer: see `stop` */
    TRIAL_MISMATCH, /* see `mismatch` */
    TRIAL_REFUSED,  /* by the check: see `reason` */
    TRIAL_LEAKED,
} TrialOutcome;

typedef struct {
    TrialOutcome outcome;
    size_t index; /* of the failing case */
    size_t judged;
    Bytes reply; /* to that case */
    Mismatch mismatch;
    Bytes reason;
    Leak leak; /* the first, whether or not it failed a case */
    Stop stop;
} Trial;

typedef struct {
    const Prepared *prepared;
    const Group *group;
    TrustedRunner *checks;
    Arena *arena; /* for what the trial points to */
} Bench;

/* `play` needs only its range and its time limits. False only on a fault. */
bool trial_run(const Bench *bench, Runner *runner, Batch batch, Trial *trial, GError **error);
