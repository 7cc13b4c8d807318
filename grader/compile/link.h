/* Objects to an image: a shared object that the runner loads. */
#pragma once

#include "compile/build_dir.h"

/* Links the objects in order, with `libraries` (NULL-terminated) besides the spec's. The image is
 * empty if the linker refuses, and `facts` then says why. False only on a fault. */
bool link_image(BuildDir *dir, const Files *objects, const char *const *libraries, Bytes *image,
                Facts *facts, GError **error);

/* Runs objcopy over one object with `options`, which it frees. */
bool link_edit_object(BuildDir *dir, File *object, Argv *options, GError **error);
