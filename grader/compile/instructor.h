/* The instructor's code, compiled. A failure to compile it is a usage error. */
#pragma once

#include "compile/joined.h"

/* Images with debug information and no sanitizers. The checks' is empty if there are none.
 * The reference's has the callbacks only if it is built after spec_resolve(). */
bool reference_image_build(const Toolchain *toolchain, Bytes *image, GError **error);
bool checks_image_build(const Toolchain *toolchain, Bytes *image, GError **error);

#define SUPPORT_OBJECT "cgrade-support.o"

/* Objects that are linked with a submission. They need a resolved assignment. */
typedef struct {
    Bytes provided; /* the provided sources, the callbacks, and stubs for missing functions */
    Bytes lendable; /* the reference; empty if no step borrows */
} Support;

bool support_build(const Toolchain *toolchain, bool sanitized, Support *support, GError **error);
