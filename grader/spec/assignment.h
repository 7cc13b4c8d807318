/* An assignment as its spec describes it (docs/spec.md). Everything lives in its arena. */
#pragma once

#include "base/file.h"
#include "base/points.h"
#include "header/origin.h"
#include "result/result.h"
#include "sweep/sweep.h"
#include "value/compare.h"

typedef struct {
    double cpu;    /* seconds of CPU time for one call or run */
    double wall;   /* seconds that one call or run may spend waiting */
    size_t memory; /* bytes, as are the other sizes */
    size_t output; /* for one call or run */
    size_t file_size;
    size_t processes; /* that student code may have besides its own */
    double compile_time;
    size_t compile_memory;
    double deadline; /* seconds of running and waiting for a whole submission */
} Limits;

typedef struct {
    const char *compiler; /* a name on PATH, or a path */
    const char *standard;
    const char **flags, **libraries, **forbidden; /* each ends with NULL and is never NULL */
    bool recover; /* grade the rest of a file in which a function does not compile */
} BuildSettings;

typedef enum { POLICY_FAIL, POLICY_COST, POLICY_ADVICE, POLICY_IGNORE } PolicyKind;

typedef struct {
    PolicyKind kind;
    Points cost; /* taken off the total, once */
} Policy;

typedef struct {
    const Function *function;
    const Value *args; /* one per parameter; VALUE_UNSET for PARAM_OUT and for generated ones */
    const char *name;  /* by which later calls take the result, or NULL */
    Bytes input;       /* standard input */
    Files input_files;
    const char **output_files;
    size_t output_file_count;

    /* The right answers, at least one, of part_count() values each. A part is a literal,
     * VALUE_UNSET if it is not judged, or VALUE_REFERENCE, which an item of PART_FILES may be too.
     */
    const Value **answers;
    size_t answer_count;
} Call;

typedef enum { BIND_ARGUMENT, BIND_STDIN, BIND_ACTUAL, BIND_EXPECTED } BindingKind;

/* Where one parameter of a check or filter gets its value. */
typedef struct {
    BindingKind kind;
    size_t index; /* a parameter for BIND_ARGUMENT; a part for BIND_ACTUAL and BIND_EXPECTED */
} Binding;

/* A function of the checks, bound by parameter names to the function that it is about. A part that
 * it takes as BIND_EXPECTED is set in the call's first answer, and the check alone compares it. */
typedef struct {
    const Function *function;
    Binding bindings[MAX_PARAMS];
    bool is_public;
} Check;

typedef struct {
    const Node *node;
    const char *title, *hint; /* or NULL */
    const Call *calls;        /* one, or a sequence in one process */
    size_t call_count;
    const Check *check; /* of the last call, or NULL */
    Comparison comparison;
} Case;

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

    /* A listed group's cases. A sweep or made group has one, of one call: the pattern that each of
     * its inputs is put into. A cmocka group has one with no calls, for its hint. */
    const Case *cases;
    size_t case_count;

    const Sweep *sweep;
    const Function *generator;
    const Check *filter; /* `where`, or NULL */
    int64_t count;       /* how many cases the spec says there must be, or -1 */
    File suite;          /* a cmocka group's source */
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

/* How much of a fix a student sees. */
typedef enum { FIXES_LINE, FIXES_FULL, FIXES_NONE } FixFeedback;

/* A change to the reference that `cgrade check --mutants` does not expect the cases to catch. */
typedef struct {
    const Node *node;
    const char *line;    /* the reference's line, without its indent */
    const char *becomes; /* the changed line; NULL for every change to it */
    const char *reason;
} Excuse;

typedef struct {
    Arena *arena;
    const Node *root;
    const char *path; /* of spec.yaml */
    const char *name, *title;
    const char *template_folder;
    const char *reference_folder; /* NULL in a handout */
    const char **submit;          /* ends with NULL */

    /* Files are named as they are when compiled side by side. */
    Files provided; /* the template's headers and `provided` sources, less any that are submitted */
    Files reference; /* its submitted files and own headers; in a handout, the `signatures` file */
    Files checks;    /* public and private sources, and the headers beside the spec */
    const char **public_checks; /* names among `checks`; ends with NULL */
    Files inputs; /* every file that loading has read, spec.yaml first, named by its path */

    BuildSettings build;
    Limits limits;
    Policy warnings, leaks, memory_errors, build_errors;
    FixFeedback fixes;
    GridStyle grid;
    size_t withheld; /* in a handout: how many more cases the full assignment has */
    const Excuse *excuses;
    size_t excuse_count;

    /* Filled by spec_resolve(). First every function that the reference exports and a provided
     * header declares, called or not; then `main` and the checks, as groups come to use them. */
    const Function **functions;
    size_t function_count;
    const Step *steps;
    size_t step_count;
} Assignment;

/* Loading has two halves, because types come from compiled code. This one reads the settings and
 * every file that the spec names, case folders and suites included. `path` is a spec.yaml or its
 * folder. The caller frees the result. */
Assignment *spec_open(const char *path, GError **error);

/* Reads the functions and steps. The images are the reference and the checks (empty if there are
 * none), each a shared object with debug information; they are not needed afterwards. */
bool spec_resolve(Assignment *assignment, Bytes reference_image, Bytes checks_image,
                  GError **error);

void assignment_free(Assignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignment, assignment_free)

/* A result with the assignment's name and maximum, and no steps yet. The caller frees it.
 * `assignment` may be NULL, when the spec could not be opened. */
Result *assignment_result(const Assignment *assignment);
