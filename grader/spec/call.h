/* A case: its calls, their right answers and its check. */
#pragma once

#include "base/file.h"
#include "value/compare.h"
#include "yaml/yaml.h"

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
