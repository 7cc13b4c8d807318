/* Objects to an image: a shared object that the runner loads. */
#pragma once

#include "compile/workshop.h"

/* Links the objects in order, with `libraries` (NULL-terminated) besides the spec's. The image is
 * empty if the linker refuses, and `facts` then says why. False only on a fault. */
bool link_image(Workshop *workshop, const Files *objects, const char *const *libraries,
                Bytes *image, Facts *facts, GError **error);

/* Runs objcopy over one object with `options`, which it frees. */
bool link_edit_object(Workshop *workshop, File *object, Argv *options, GError **error);
