/* A YAML document as a tree whose nodes know where they were written. */
#pragma once

#include "base/arena.h"

#define TAG_PREFIX "tag:yaml.org,2002:"
#define BINARY_TAG TAG_PREFIX "binary"

typedef enum { NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node Node;
struct Node {
    NodeKind kind;
    const char *file;
    size_t line, column; /* from 1 */

    Bytes text;     /* of a scalar; a NUL follows it */
    bool is_plain;  /* written without quotes, so it may be a number, a boolean or null */
    bool is_binary; /* written as !!binary; `text` has the bytes that it stands for */

    const Node **items; /* a list's items, or a map's values */
    const Node **keys;  /* a map's keys: scalars, each different */
    size_t count;
};

/* Errors here and below are usage errors that read "file:line:column: cause". */
const Node *yaml_parse(Arena *arena, const char *file, Bytes text, GError **error);

/* Sets `error` at the node's place and returns false. */
bool node_fail(const Node *node, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Fails with "unknown <what> 'word'", suggesting the nearest of the NULL-terminated `known`. */
bool node_fail_unknown(const Node *node, const char *what, const char *word,
                       const char *const *known, GError **error);

/* The same for a map's key number `index`. */
bool node_fail_key(const Node *map, size_t index, const char *const *known, GError **error);

/* Fails with "expected <wanted>, not" and what the node is. */
bool node_fail_wanted(const Node *node, const char *wanted, GError **error);

/* NULL if `map` is NULL, is no map, or lacks the key. */
const Node *node_get(const Node *map, const char *key);

/* Succeeds if the node is a map whose keys are all among the NULL-terminated `known`. */
bool node_check_keys(const Node *map, const char *const *known, GError **error);

/* The same, for a map with a sentence or a number in it. The error warns of commas. */
bool node_check_prose_keys(const Node *map, const char *const *known, GError **error);

bool node_is_null(const Node *node);
bool node_is_given(const Node *node); /* neither NULL nor YAML's null */
bool node_bool(const Node *node, bool *value, GError **error);
bool node_integer(const Node *node, int64_t least, int64_t most, int64_t *value, GError **error);
bool node_number(const Node *node, double *value, GError **error);
