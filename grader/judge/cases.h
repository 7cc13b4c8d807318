/* Puts a loaded submission through one group's cases, up to the first that fails. */
#pragma once

#include "case/assess.h"
#include "execute/trusted.h"
#include "prepare/prepare.h"

/* Cases that earn their points together or not at all: a group, or one test of a cmocka group. */
typedef struct {
    const Group *group;
    size_t first, last; /* the cases from `first` up to, but without, `last` */
    Points points;      /* its share of the step's */
} GroupPlan;

typedef enum {
    OUTCOME_PASSED,
    OUTCOME_STOPPED,  /* the case gave no answer: see `stop` */
    OUTCOME_MISMATCH, /* its answer is not the expected one: see `mismatch` */
    OUTCOME_REFUSED,  /* the instructor's check refused its answer: see `reason` */
    OUTCOME_LEAKED,
} OutcomeKind;

typedef struct {
    OutcomeKind kind;
    size_t index;  /* of the failing case */
    size_t judged; /* how many cases were looked at, the failing one included */
    Bytes reply;   /* to the failing case */
    Mismatch mismatch;
    Bytes reason;
    Leak leak; /* the first, whether or not it failed a case */
    Stop stop;
    Records replies; /* as they came, from the batch's first case, up to a bound on their size */
} Outcome;

typedef struct {
    const Prepared *prepared;
    TrustedRunner *checks;
    Arena *arena; /* an outcome points into it */
} Judge;

/* Whether each of its cases gets a process of its own. */
static inline bool group_runs_each_alone(const Group *group) {
    return group->kind == GROUP_LISTED || group->kind == GROUP_CMOCKA ||
           group->cases->needs_own_process;
}

/* `batch` needs only its range and its time limits. Unless it has a failing allocation, each is
 * tried in turn where a case has `out_of_memory`. False only on a fault of ours. */
bool judge_cases(const Judge *judge, const Group *group, Runner *runner, Batch batch,
                 Outcome *outcome, GError **error);

/* Runs the cases again, in as few processes as it can, and judges nothing: `stop` is STOP_FINISHED
 * only if they give exactly these `replies`. False only on a fault of ours. */
bool repeat_cases(const Judge *judge, const Group *group, Runner *runner, Batch batch,
                  const Records *replies, Stop *stop, GError **error);
