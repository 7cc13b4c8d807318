/* What the files that read a spec share, in the order in which they run. spec_open() reads the
 * options and the sources. After those have been compiled, spec_resolve() loads the catalog of
 * functions and reads the steps: each step its groups, each group its cases, and each case the
 * arguments and answers of its calls. Reading stops at the first error, which names its line. */
#pragma once

#include "spec/case_keys.h"
#include "spec/cases/binding.h"
#include "yaml/setting.h"

/* options.c: everything at the top level that names no file and no function. */
bool options_read(Assignment *assignment, GError **error);

/* Reads `fail`, `advice`, `ignore` or a cost, in the manner of yaml/setting.h. */
bool setting_policy(const Node *map, const char *key, Policy *policy, GError **error);

/* sources.c: every file that the spec names. Later parts find them among `inputs`. */
bool sources_read(Assignment *assignment, GError **error);

/* A path that the spec gives, as seen from the working folder. */
const char *spec_path(const Assignment *assignment, const char *relative);

bool path_read(const Assignment *assignment, const Node *node, const char **path, GError **error);

/* Adds a file to `inputs`, and gives it under its last name. An error is reported at `where`. */
bool input_read(Assignment *assignment, const Node *where, const char *path, File *file,
                GError **error);

/* The names that are `wanted` and not hidden, in an order in which 2 comes before 10. The caller
 * frees the array. */
GPtrArray *folder_list(const Node *where, const char *folder, bool (*wanted)(const char *),
                       GError **error);

/* folder.c: adds the files that a group's cases come from to `inputs`. */
bool case_files_read(Assignment *assignment, const Node *group, GError **error);

/* The list of cases that the group's `folder` stands for, as if it had been written in the spec.
 * Unless `is_exact`, the files are read as text, whatever their line ends and byte-order mark. */
const Node *folder_cases(const Assignment *assignment, const Node *group, bool is_exact,
                         GError **error);

typedef struct {
    Assignment *assignment;
    Arena *arena;
    Catalog *catalog;
    GError **error;
} Loader;

/* steps.c */
bool steps_read(const Loader *loader);

/* loans.c: `first` is the assignment's first step. */
bool loans_read(const Loader *loader, const Step *first, Step *step);

/* suite.c and generated.c: each fills in the group, and the one case that stands for all of its. */
bool suite_read(const Loader *loader, Group *group, Case *only);
bool generated_read(const Loader *loader, Group *group, Case *pattern);

/* sequences.c: the same for a sweep that has `calls`. */
bool sequences_read(const Loader *loader, Group *group, Case *pattern);

/* The maps in which a call's keys may be written. A key is looked up in this order. */
typedef struct {
    const Node *own;      /* also holds arguments; NULL for the pattern of a sweep or generator */
    const Node *sequence; /* the case around it, or NULL */
    const Node *group;
    const Function *function; /* in `own`, its parameters' names win over our keys */
    bool is_swept;            /* a call of a sweep over sequences, which the reference judges */
    bool is_open;             /* its arguments need not all be given */
} Keys;

/* keys.c */
const Node *keys_get(const Keys *keys, const char *key);

/* Succeeds if each key of `own` is a parameter or, with or without a dot, among `known`. */
bool keys_check(const Keys *keys, const char *const *known, GError **error);

/* The index of the parameter with this name. If there is none: -1, and an error with a suggestion.
 */
int param_named(const Function *function, const Node *name, GError **error);

/* case.c: `node` is NULL for the pattern of a sweep or generator. */
enum { MAX_CALLS = 256 };
bool case_read(const Loader *loader, const Node *group, const Node *node, Case *out);

/* Its two halves. The first reads all but the answers of the last of `count` calls. The second
 * reads the rest of a case that has its calls; `outer` holds the case's own keys. */
bool call_read(const Loader *loader, Keys *keys, Call *calls, size_t count);
bool case_complete(const Loader *loader, const Keys *outer, const Keys *keys, Case *out);

/* names.c: reads a call's `as`. */
bool call_names_read(const Loader *loader, const Keys *keys, Call *call);

/* Finds what the latest of `count` calls to have done so has given this name to. */
bool named_find(const Node *name, const Call *calls, size_t count, Named *named);

/* Gives the VALUE_NAMED that passes it as a `type`. False if it cannot be. */
bool named_passes(const Call *calls, Named named, const Type *type, Value *value);

/* comparison.c: applies a `compare` node, which may be NULL. */
bool comparison_read(const Node *node, Comparison *comparison, GError **error);

/* arguments.c: what goes into the last of `count` calls. */
bool arguments_read(const Loader *loader, const Keys *keys, Call *calls, size_t count);

typedef struct {
    const Loader *loader;
    const Comparison *comparison;
    Call *call; /* gets its `output_files` from the first `writes` */
    GError **error;
} AnswerReader;

/* Stands for `status: any` until the answer is complete, when it becomes VALUE_UNSET. */
#define ANY_STATUS VALUE_NULL

static inline bool is_any_status(const Node *node) {
    return node->kind == NODE_SCALAR && strcmp(node->text.data, "any") == 0;
}

/* streams.c: a call's `stdin` and `files`; its `stdout` or `stderr`; and its `writes`. */
bool streams_read(const Loader *loader, const Keys *keys, Call *call);
bool expected_text(const AnswerReader *reader, const Node *node, Value *value);
bool expected_files(const AnswerReader *reader, const Node *node, Value *value);

/* expected.c */
bool expected_read(const AnswerReader *reader, size_t part, const Node *node, Value *value);

/* answers.c: the answers as they are written, and whether any are. */
bool answers_read(const Loader *loader, const Keys *keys, const Comparison *comparison, Call *call);
bool answers_are_given(const Keys *keys);

/* The call's `out_of_memory`, once its other answers are complete. */
bool failure_read(const Loader *loader, const Keys *keys, const Case *owner, Call *call);

/* Sets the call's `unread`, once it has all of its answers. */
void unread_find(Arena *arena, const Check *check, Call *call);

/* defaults.c: fills in the parts that the answers leave out. `check` may be NULL. */
bool answers_complete(const Loader *loader, const Keys *keys, const Case *owner, const Check *check,
                      bool gives_no_answer, Call *call);
