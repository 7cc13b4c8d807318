/* The instructor's code, compiled. A failure to compile it is a usage error. */
#pragma once

#include "compile/build_dir.h"

/* Images with debug information and no sanitizers. The checks' is empty if there are none.
 * The reference's has the callbacks only if it is built after spec_resolve(). */
bool reference_image_build(const Toolchain *toolchain, Bytes *image, GError **error);
bool checks_image_build(const Toolchain *toolchain, Bytes *image, GError **error);

/* Objects that are linked with a submission. They need a resolved assignment. */
typedef struct {
    Bytes provided; /* the provided sources, the callbacks, and stubs for missing functions */
    Bytes lendable; /* the reference; empty if no step borrows */
} Support;

bool support_build(const Toolchain *toolchain, bool sanitized, Support *support, GError **error);

/* The object of a cmocka suite, linked with these files of the reference. */
bool suite_image_build(const Toolchain *toolchain, const Files *reference, Bytes suite,
                       Bytes *image, GError **error);

/* Compiles the C, assembly and object files among `sources` into one object, with `flags`, which it
 * frees. False only on a fault. */
bool compile_joined(BuildDir *dir, Argv *flags, const Files *sources, const char *object,
                    Facts *facts, GError **error);

/* The same, and fetches the object by its name. A failure is blamed on `what`. */
bool compile_together(BuildDir *dir, Argv *flags, const Files *sources, const char *what,
                      File *object, GError **error);

/* If the tool failed, a usage error about `what`; or a fault, if nothing builds here. */
bool blame_instructor(const Toolchain *toolchain, const Facts *facts, const char *what,
                      GError **error);
