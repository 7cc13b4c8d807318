/* A sweep over sequences of calls. Its group's pattern has the `first` calls, then one for each
 * choice, then the `last` ones. */
#pragma once

#include "spec/call.h"
#include "sweep/sweep.h"

typedef struct {
    const Sweep *arguments;
    const Call *condition; /* for the reference to make first; or NULL */
    bool needs_true;       /* `if`, and not `unless` */
} CallChoice;

typedef struct SequenceSweep {
    const Node *node;
    size_t first_count;
    const CallChoice *choices;
    size_t choice_count;
    size_t shortest, longest;
    Sampling sampling;
} SequenceSweep;
