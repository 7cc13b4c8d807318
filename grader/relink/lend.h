/* Links a program again, with some of the reference's functions or with a cmocka suite. */
#pragma once

#include "compile/program.h"

/* `lent` is a NULL-terminated list of functions, and `suite` is from suite_build() or empty. Of the
 * reference, the image holds only the lent functions and what they alone use. It is empty if it did
 * not link.
 */
bool lend_and_link(const Toolchain *toolchain, const Support *support, const Program *program,
                   const char *const *lent, Bytes suite, Bytes *image, GError **error);
