/* Names the variable or block that a failing case read before it was written. */
#pragma once

#include "explain/findings.h"
#include "judge/run.h"

typedef struct {
    const char *words; /* a sentence; NULL if unwritten memory is not to blame */
    Location place;    /* where it is declared or allocated; may be nowhere */
    const char *name;  /* if it is one variable, and no array */
    const char *text;  /* a name for it, if it may hold a string */
} UnsetBlame;

/* False only on a fault of ours. */
bool explain_unwritten(Grading *grading, Findings *findings, const GroupRun *run, UnsetBlame *blame,
                       GError **error);
