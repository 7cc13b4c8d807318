/* A cmocka suite, compiled. */
#pragma once

#include "compile/program.h"

/* Gives what suite_link() needs, as bytes that can be cached: `sanitized` and `plain` are for
 * programs that were built in those ways. `image` is the suite with the reference, for listing its
 * tests. A suite that does not build is a usage error. */
bool suite_build(const Toolchain *toolchain, const SuiteParts *suite, Bytes *sanitized,
                 Bytes *plain, Bytes *image, GError **error);

/* Links the program with a suite from suite_build(), and gives the `objects` that it took. The
 * image is empty if they did not link. False only on a fault. */
bool suite_link(const Toolchain *toolchain, const Program *program, Bytes suite, Files *objects,
                Bytes *image, GError **error);

/* Adds `const char *cgrade_suite_test(int index, bool run, bool after_earlier)` to the
 * assignment's functions. */
const Function *suite_function_add(Assignment *assignment);
