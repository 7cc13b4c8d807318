/* Reads a group's `every` or `sample` into a Sweep. generate.h turns that into inputs. */
#pragma once

#include "sweep/domain.h"

enum { MAX_GROUP_CASES = 1000000 };

typedef struct {
    const Function *function;
    const Domain *arguments; /* a record with a field for each parameter */
    size_t sample_size;      /* 0 for `every` */
    uint64_t seed;
} Sweep;

/* `group` is the map that holds `every`, or `sample` with `size` and `seed`. `given` has a value
 * for each parameter that the group fixes and VALUE_UNSET for the rest. The result is in the arena.
 */
const Sweep *sweep_read(Arena *arena, const GridStyle *grid, const Function *function,
                        const Value *given, const Node *group, GError **error);

/* What a group has under `every` or `sample`, or NULL. */
static inline const Node *sweep_description(const Node *group) {
    return node_get(group, node_get(group, "every") != NULL ? "every" : "sample");
}

typedef struct {
    size_t size; /* 0 for `every` */
    uint64_t seed;
} Sampling;

bool sampling_read(const Node *group, Sampling *sampling, GError **error);

/* The same as sweep_read(), for a description that is not a group's own. */
typedef struct {
    const Function *function;
    const Value *given;
    const Node *description;
    Sampling sampling;
    bool may_leave_globals; /* undescribed, and so as they are */
} SweepText;

const Sweep *sweep_of(Arena *arena, const GridStyle *grid, const SweepText *text, GError **error);

/* Whether the two are sure to give the same inputs: they share one description through a YAML
 * alias, call the same function, and have no `given` arguments. */
bool sweeps_are_alike(const Sweep *a, const Sweep *b);
