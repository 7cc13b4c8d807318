/* The key `rules`: how a function must be written (docs/rules.md). */
#pragma once

#include "yaml/yaml.h"

typedef enum { RULE_RECURSION, RULE_LOOPS, RULE_GLOBALS, RULE_CALL } RuleKind;

/* One rule, for one of the student's functions. */
typedef struct {
    const Node *map; /* in which the spec gives it */
    const Node *node;
    RuleKind kind;
    bool is_required;     /* or else forbidden */
    const char *callee;   /* for RULE_CALL; otherwise "" */
    const char *function; /* that it is for */
    const char **may_use; /* functions and variables that break no rule; ends with NULL */
} CodeRule;

typedef struct {
    CodeRule *items;
    size_t count;
} CodeRules;
