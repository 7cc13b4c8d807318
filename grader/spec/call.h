/* A case: its calls, their right answers and its check. */
#pragma once

#include "base/file.h"
#include "value/compare.h"
#include "yaml/yaml.h"

typedef struct {
    const Function *function;
    const Value *args; /* one per parameter; VALUE_UNSET for PARAM_OUT and for generated ones */
    const char *name;  /* by which later calls take the result, or NULL */
    const char **argument_names; /* the same for each argument; or NULL if none has a name */
    Bytes input;                 /* standard input */
    Files input_files;
    const char **output_files;
    size_t output_file_count;

    /* The right answers, at least one, of part_count() values each. A part is a literal,
     * VALUE_UNSET if it is not judged, or VALUE_REFERENCE, which an item of PART_FILES may be too.
     */
    const Value **answers;
    size_t answer_count;

    /* For `out_of_memory`. `failure` is one more right answer once an allocation has failed, or
     * NULL. */
    bool may_lack_memory;
    const Value *failure;

    const Value *unread; /* as CALL_UNREAD in runner/protocol.h; NULL if all is read */

    const Node *shapes; /* if it gives the function shapes of its own */
    size_t pattern;     /* in a sweep, which of the pattern's calls it was made from */
} Call;

/* In a call's `failure`, this kind stands for the argument as it was given. */
#define AS_GIVEN VALUE_REFERENCE

static inline const char *call_name(const Call *call, size_t part) {
    return part == PART_RESULT            ? call->name
           : call->argument_names != NULL ? call->argument_names[part - PART_PARAMS]
                                          : NULL;
}

/* Whether the runner can tell the call's failure by its result, and so make the call again. */
static inline bool call_is_retried(const Call *call) {
    return call->failure != NULL && call->function->role != ROLE_PROGRAM &&
           (call->failure[PART_RESULT].kind == VALUE_INT ||
            call->failure[PART_RESULT].kind == VALUE_NULL);
}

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

/* `check` may be NULL. */
static inline bool check_binds(const Check *check, BindingKind kind, size_t index) {
    bool binds = false;
    for (size_t i = 0; check != NULL && i < check->function->param_count; i++) {
        binds |= check->bindings[i].kind == kind && check->bindings[i].index == index;
    }
    return binds;
}

typedef struct {
    const Node *node;
    const char *title, *hint; /* or NULL */
    const Call *calls;        /* one, or a sequence in one process */
    size_t call_count;
    const Check *check; /* of the last call, or NULL */
    Comparison comparison;
    bool needs_own_process; /* even in a sweep */
} Case;
