/* Prepares a group: makes its inputs, filters them, and records the reference's replies. */
#pragma once

#include "execute/trusted.h"
#include "prepare/artifacts.h"

typedef struct {
    const Toolchain *toolchain;
    const Artifacts *artifacts;
    TrustedRunner *reference, *checks;

    /* The latest sweep's inputs, as groups often filter the same ones in different ways. */
    Arena *sweep_arena;
    const Sweep *sweep;
    GArray *inputs;
} GroupPreparer;

/* `cases` is in the toolchain's arena. Whatever the instructor's code gets wrong is a usage
 * error at the group's place in the spec. */
bool group_prepare(GroupPreparer *preparer, const Group *group, PreparedGroup *cases,
                   GError **error);

/* Case `index` of the group, without the reference's answers. For a cmocka group, the call that
 * runs that test. */
Case group_case(const Artifacts *artifacts, const Group *group, const PreparedGroup *cases,
                size_t index, Arena *arena);

/* The same, with the reference's answers. */
Case group_answered_case(const Artifacts *artifacts, const Group *group, const PreparedGroup *cases,
                         size_t index, Arena *arena);
