/* Changes to the symbols of an object, before it is linked. */
#pragma once

#include "compile/build_dir.h"

/* Runs objcopy over one object with `options`, which it frees. */
bool link_edit_object(BuildDir *dir, File *object, Argv *options, GError **error);
