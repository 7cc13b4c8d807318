/* Makes a group's script: its inputs, filtered, and the reference's replies where they are needed.
 */
#pragma once

#include "judge/artifacts.h"
#include "judge/oracle.h"

typedef struct {
    const Toolchain *toolchain;
    const Artifacts *artifacts;
    Oracle *reference, *checks;

    /* The latest sweep's inputs, as groups often filter the same ones in different ways. */
    Arena *sweep_arena;
    const Sweep *sweep;
    GArray *inputs;
} Scriptorium;

/* The script is in the toolchain's arena. Whatever the instructor's code gets wrong is a usage
 * error at the group's place in the spec. */
bool script_make(Scriptorium *tools, const Group *group, Script *script, GError **error);

/* Case `index` of the script, without the reference's answers. For a cmocka group, the call that
 * runs that test. */
Case script_case(const Artifacts *artifacts, const Group *group, const Script *script, size_t index,
                 Arena *arena);

/* The same with them. */
Case script_answered_case(const Artifacts *artifacts, const Group *group, const Script *script,
                          size_t index, Arena *arena);
