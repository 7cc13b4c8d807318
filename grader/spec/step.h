/* Steps and their groups. */
#pragma once

#include "base/points.h"
#include "result/result.h"
#include "spec/call.h"
#include "spec/files/suite_parts.h"
#include "spec/limit.h"
#include "spec/rules.h"
#include "sweep/sweep.h"

typedef enum { POLICY_FAIL, POLICY_COST, POLICY_ADVICE, POLICY_IGNORE } PolicyKind;

typedef struct {
    PolicyKind kind;
    Points cost;         /* taken off the total, once */
    bool counts_globals; /* for `leaks`: a block that only a global points to is a leak */
} Policy;

typedef enum {
    GROUP_LISTED, /* `cases`, or `folder` */
    GROUP_SWEEP,  /* `every` or `sample` */
    GROUP_MADE,   /* `made_by` */
    GROUP_CMOCKA,
} GroupKind;

typedef struct {
    const Node *node;
    const char *name;
    GroupKind kind;
    int64_t weight; /* at least 1 */
    Feedback feedback;
    Policy leaks;
    Limits limits;
    CodeRules rules;   /* its own and its step's */
    bool credits_each; /* each of its listed cases earns an equal share */

    /* A listed group's cases. A sweep or made group has one, of one call: the pattern that each of
     * its inputs is put into. A cmocka group has one with no calls, for its hint. */
    const Case *cases;
    size_t case_count;

    const Sweep *sweep;
    const struct SequenceSweep *sequences;
    const struct InputSweep *input_sweep;
    const Function *generator;
    const Check *filter; /* `where`, or NULL */
    int64_t count;       /* how many cases the spec says there must be, or -1 */
    SuiteParts suite;
} Group;

/* One entry of a step's `borrow`: functions that are taken from the reference all or none. */
typedef struct {
    const Function **functions;
    size_t count;
} Loan;

typedef struct {
    const Node *node;
    const char *id, *title;
    Points points;
    bool bonus;
    const Group *groups;
    size_t group_count;
    const Loan *loans;
    size_t loan_count;
} Step;

/* Whether a case calls the function, or has a result released by it. */
bool group_calls(const Group *group, const Function *function);
bool step_calls(const Step *step, const Function *function);
