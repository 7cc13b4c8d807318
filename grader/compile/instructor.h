/* The instructor's code, compiled. A failure to compile it is a usage error. */
#pragma once

#include "compile/build_dir.h"

/* Images with debug information and no sanitizers. The checks' is empty if there are none. */
bool reference_image_build(const Toolchain *toolchain, Bytes *image, GError **error);
bool checks_image_build(const Toolchain *toolchain, Bytes *image, GError **error);

/* Objects that are linked with a submission. They need a resolved assignment. */
typedef struct {
    Bytes provided; /* the provided sources, and stubs for missing functions */
    Bytes lendable; /* the reference; empty if no step borrows */
} Support;

bool support_build(const Toolchain *toolchain, bool sanitized, Support *support, GError **error);

/* A cmocka suite as an object that exports only the function below. */
bool suite_object_build(const Toolchain *toolchain, const File *suite, bool sanitized,
                        Bytes *object, GError **error);

/* The suite, linked with the reference, in order to list its tests. */
bool suite_image_build(const Toolchain *toolchain, const File *suite, Bytes *image, GError **error);

/* Adds `const char *cgrade_suite_test(int index, bool run)` to the assignment's functions. */
const Function *suite_function_add(Assignment *assignment);
