/* The public checks, for images whose cases pass a function of theirs as an argument. */
#pragma once

#include "compile/build_dir.h"

/* In an image, each global name of the public checks has this before it. So a student's code can
 * neither clash with one, nor call it by name, nor be taken for it. */
#define PUBLIC_PREFIX "cgrade_public_"

/* The public checks as one object with no debug information. It is empty unless they define one of
 * the assignment's callbacks. `dir` holds the instructor's files. */
bool callbacks_build(BuildDir *dir, bool sanitized, Bytes *object, GError **error);
