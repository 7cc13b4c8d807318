/* Links the runner for a resolved assignment, with the compiler whose sanitizers it must match. */
#pragma once

#include "compile/build_dir.h"

typedef struct RunnerBuild RunnerBuild;

/* Gives the plain runner. The sanitized one is slow to link, and is left to finish beside the
 * caller's work. */
RunnerBuild *runner_build_start(const Toolchain *toolchain, Bytes *plain, GError **error);
bool runner_build_finish(RunnerBuild *build, Bytes *sanitized, GError **error);

void runner_build_free(RunnerBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunnerBuild, runner_build_free)
