/* Runs a step's cases on one version of the code, to learn which pass and what each of them ran. */
#pragma once

#include "fix/screening.h"

/* Some cases in a row. Those that fail come one at a time. */
typedef struct {
    const Group *group;
    size_t first, last;
    uint32_t rounds; /* that its longest case took; 0 if one was stopped */
    enum { PROBE_PASSED, PROBE_FAILED, PROBE_UNTRIED } state;
} Probe;

typedef struct {
    Functions *functions;
    Statements statements;
    Probe *probes;
    size_t probe_count, passed, failed;
    size_t *ran_in_passed, *ran_in_failed; /* for each statement: in how many of the probes */
    uint32_t most_rounds;                  /* of any case that came to its end */

    /* The first failing case, which an edit must mend; `trail` is NULL if none fails here. */
    Probe target;
    const Trail *trail;
    bool was_stopped, is_endless;
    Bytes expected, actual; /* its output, if that is what is wrong; else empty */
} Study;

/* It is in the arena, and points into `sources`. False if the code does not build in this way. */
bool study_run(Screening *screening, Arena *arena, const GradedStep *step, const Files *sources,
               Study *study);

/* For how many more bytes this run's output is right than the target's was. */
size_t study_gain(const Study *study, const Screening *screening, const Outcome *outcome);
