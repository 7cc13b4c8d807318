/* Makes a group's script: its inputs, filtered, and the reference's replies where they are needed.
 */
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

/* The script is in the toolchain's arena. Whatever the instructor's code gets wrong is a usage
 * error at the group's place in the spec. */
bool group_prepare(GroupPreparer *tools, const Group *group, PreparedGroup *cases, GError **error);

/* Case `index` of the script, without the reference's answers. For a cmocka group, the call that
 * runs that test. */
Case group_case(const Artifacts *artifacts, const Group *group, const PreparedGroup *cases,
                size_t index, Arena *arena);

/* The same with them. */
Case group_answered_case(const Artifacts *artifacts, const Group *group, const PreparedGroup *cases,
                         size_t index, Arena *arena);
