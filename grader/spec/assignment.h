/* An assignment as its spec describes it (docs/spec.md). Everything lives in its arena. */
#pragma once

#include "header/origin.h"
#include "spec/step.h"

typedef struct {
    const char *compiler; /* a name on PATH, or a path */
    const char *standard;
    const char **flags, **libraries, **forbidden; /* each ends with NULL and is never NULL */
    const char **wrapped; /* likewise: the names after --wrap, which is not among `flags` */
    bool recover;         /* grade the rest of a file in which a function does not compile */
} BuildSettings;

/* How much of a fix a student sees. */
typedef enum { FIXES_LINE, FIXES_FULL, FIXES_NONE } FixFeedback;

/* A change to the reference that `cgrade check --mutants` does not expect the cases to catch. */
typedef struct {
    const Node *node;
    const char *line;    /* the reference's line, without its indent */
    const char *becomes; /* the changed line; NULL for every change to it */
    const char *reason;
} Excuse;

/* The folder, beside a handout's template, of the headers that a pattern has students submit. */
#define MATCHED_HEADERS "submitted"

typedef struct {
    Arena *arena;
    const Node *root;
    const char *path; /* of spec.yaml */
    const char *name, *title;
    const char *template_folder;
    const char *reference_folder; /* NULL in a handout */
    const char **submit;          /* names and patterns; ends with NULL */

    /* Files are named by where they lie when they are compiled. */
    Files provided; /* the template's headers and `provided` sources, less any that are submitted */
    Files reference; /* its submitted files and own headers; in a handout, the `signatures` file */
    Files checks;    /* public and private sources, and the headers beside the spec */
    const char **public_checks; /* names among `checks`; ends with NULL */
    SuiteParts *suites;
    size_t suite_count;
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
    /* The functions of provided sources and public checks that cases pass as arguments. NULL, or
     * ends with NULL. See compile/callbacks.h. */
    const char **callbacks;
} Assignment;

/* Loading has two halves, because types come from compiled code. This one reads the settings and
 * every file that the spec names, case folders and suites included. `path` is a spec.yaml or its
 * folder. The caller frees the result. */
Assignment *spec_open(const char *path, GError **error);

/* Reads the functions and steps. The images are the reference and the checks (empty if there are
 * none), each a shared object with debug information; they are not needed afterwards. */
bool spec_resolve(Assignment *assignment, Bytes reference_image, Bytes checks_image,
                  GError **error);

/* Whether students hand in their own version of the reference's file of this name. */
bool assignment_submits(const Assignment *assignment, const char *name);

void assignment_free(Assignment *assignment);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assignment, assignment_free)

/* A result with the assignment's name and maximum, and no steps yet. The caller frees it.
 * `assignment` may be NULL, when the spec could not be opened. */
Result *assignment_result(const Assignment *assignment);
