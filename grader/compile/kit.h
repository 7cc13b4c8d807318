/* The instructor's code, compiled. A failure to compile it is a usage error. */
#pragma once

#include "compile/workshop.h"

/* Images with debug information and no sanitizers. The checks' is empty if there are none. */
bool kit_reference_image(const Toolchain *toolchain, Bytes *image, GError **error);
bool kit_checks_image(const Toolchain *toolchain, Bytes *image, GError **error);

/* Objects that are linked with a submission. They need a resolved assignment. */
typedef struct {
    Bytes support;  /* the provided sources, and stubs for missing functions */
    Bytes lendable; /* the reference; empty if no step borrows */
} Kit;

bool kit_build(const Toolchain *toolchain, bool sanitized, Kit *kit, GError **error);

/* A cmocka suite as an object that exports only the function below. */
bool kit_suite(const Toolchain *toolchain, const File *suite, bool sanitized, Bytes *object,
               GError **error);

/* The suite, linked with the reference, in order to list its tests. */
bool kit_suite_image(const Toolchain *toolchain, const File *suite, Bytes *image, GError **error);

/* Adds `const char *cgrade_suite_test(int index, bool run)` to the assignment's functions. */
const Function *kit_add_suite_function(Assignment *assignment);
