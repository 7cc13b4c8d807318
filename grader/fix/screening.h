/* Builds changed copies of a submission and runs a step's cases on them, quickly. What passes here
 * is only a candidate: there are usually no fills and no sanitizers. It is confined like any
 * student's code. */
#pragma once

#include "edit/edit.h"
#include "fix/task.h"
#include "inspect/statements.h"

typedef struct {
    FixTask *task;
    Program model; /* says how the submission builds */
    size_t variant;
    Fills fills;           /* may be turned on before anything is loaded, in the plain variant */
    const char **borrowed; /* ends with NULL */
    Bytes suite;           /* to link with it, or empty */
    Judge judge;
    Runner *runner;
} Screening;

/* For a step, and the kind of build that its failing `group` needs. NULL on a fault. */
Screening *screening_new(FixTask *task, const Step *step, const Group *group, const Program *model,
                         size_t variant);
void screening_free(Screening *screening);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Screening, screening_free)

/* Whether this group can be run in the same build. */
bool screening_serves(const Screening *screening, const Group *group);

/* Loads the code with statements that leave a trail. False if it does not build. */
bool screening_load_inspected(Screening *screening, const Functions *functions,
                              const Statements *statements);

/* Loads it with these edits behind switches. `numbers` gets what switches each on, or 0 for one
 * that does not compile. */
bool screening_load_edits(Screening *screening, const Functions *functions,
                          const Statements *statements, const Edit *edits, size_t count,
                          uint32_t *numbers);

/* Runs cases on what is loaded, and charges the budget. `batch` needs its range, its edit and its
 * limit of rounds. The outcome lasts until the next run; after a fault it is a failure. */
Outcome screening_run(Screening *screening, const Group *group, Batch batch);
