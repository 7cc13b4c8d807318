/* Holds a program to a group's rules. What it finds depends only on the code, the spec and what is
 * borrowed, and not on which steps have been run. */
#pragma once

#include "compile/round.h"
#include "rules/reach.h"

typedef struct {
    const CodeRule *rule;
    /* What a rule forbids, and the unit that does it. Both are NULL if something required is
     * missing. */
    const CodeUse *use;
    const Reached *user;
} Breach;

/* Start it with the first two. The compiler is asked only once there is a rule to apply. */
typedef struct {
    const Toolchain *toolchain;
    const Program *program;
    GHashTable *graph, *reference_graph;
} RuleJudge;

/* Gives the first rule that is broken, in the toolchain's arena, or NULL. What is forbidden comes
 * before what is required. `borrowed` ends with NULL. False only on a fault of ours. */
bool breach_find(RuleJudge *judge, const CodeRules *rules, const char *const *borrowed,
                 const Breach **breach, GError **error);
