/* A student's sources to an image, and what the compiler had to say about them. */
#pragma once

#include "compile/round.h"

/* A submission that does not build is no error here: false means a fault, such as a compiler's
 * crash. */
bool program_build(const Toolchain *toolchain, const Support *support, const Files *sources,
                   Program *program, GError **error);

/* Builds `sources` in the way that `built` was, with nothing salvaged and no warnings. `support`
 * must be `sanitized` or not alike. */
bool program_rebuild(const Toolchain *toolchain, const Support *support, const Program *built,
                     const Files *sources, bool sanitized, Program *again, GError **error);

/* A rebuild that is begun on a second core, before it is asked for. */
typedef struct EarlyBuild EarlyBuild;

/* `model` has the sources, and says how to build them. NULL if it cannot be begun. */
EarlyBuild *early_build_start(const Toolchain *toolchain, const Support *support,
                              const Program *model, bool sanitized);
void early_build_free(EarlyBuild *early);

/* Does what program_rebuild() would, if it began with the same and that builds. */
bool early_build_finish(EarlyBuild *early, const Program *model, Program *again);
