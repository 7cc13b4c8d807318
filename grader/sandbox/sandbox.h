/* Runs programs under confinement and limits (docs/security.md). Other folders include only this
 * header. These processes take part:
 *
 * - The opener is the cgrade process, or the forked worker, that called sandbox_open(). It is not
 *   confined. It starts the programs, measures them from outside, and kills them.
 * - The janitor is one unconfined child of the opener. It sleeps unless the opener dies, and then
 *   kills the programs and removes the scratch folder (janitor.c).
 * - A program, such as the compiler, is a child of the opener that confines itself before execve
 *   (confine.c). It leads a session and process group that its descendants cannot leave, so they
 *   can all be measured and killed together.
 * - A server is a program that forks on request; the runner is one. Each of its children loads a
 *   second, stricter seccomp filter before it runs a student's code (filter.c).
 * - The probe is confined like a program, but only tries to open the secret files (probe.c).
 * - An isolated function is a fork of the opener that can use nothing but memory (isolated.c).
 *
 * Each file includes only those before it in this list: types, state, inherited, tree, usage,
 * landlock, filter, scratch, janitor, work_dir, confine, process, probe, isolated, sandbox. */
#pragma once

#include "sandbox/filter.h"
#include "sandbox/inherited.h"
#include "sandbox/isolated.h"
#include "sandbox/process.h"
#include "sandbox/work_dir.h"

/* With `trust`, code may run with whatever protections there are, even none. */
Sandbox *sandbox_open(bool trust, GError **error);
void sandbox_close(Sandbox *sandbox);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sandbox, sandbox_close)

/* Proves that confined code cannot open any of these files and folders; the list ends with NULL.
 * Unless the sandbox was opened with `trust`, a failure is a fault that gives cause and remedy. */
bool sandbox_prove(Sandbox *sandbox, const char *const *secrets, GError **error);

/* The names of the protections that hold, ending with NULL. The sandbox owns them. */
const char *const *sandbox_protections(const Sandbox *sandbox);
