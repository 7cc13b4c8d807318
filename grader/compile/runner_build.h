/* Builds the runner from its embedded sources, with the compiler whose sanitizers it must match. */
#pragma once

#include "compile/workshop.h"

typedef struct RunnerBuild RunnerBuild;

/* Starts the part that needs no types, which then goes on beside the caller's work. */
RunnerBuild *runner_build_start(const Toolchain *toolchain, GError **error);
void runner_build_free(RunnerBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunnerBuild, runner_build_free)

/* Once the assignment is resolved: gives the plain runner, and starts on the sanitized one. */
bool runner_build_plain(RunnerBuild *build, Bytes *runner, GError **error);
bool runner_build_sanitized(RunnerBuild *build, Bytes *runner, GError **error);
