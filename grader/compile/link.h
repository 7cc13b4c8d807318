/* Objects to an image: a shared object that the runner loads. */
#pragma once

#include "compile/link_edit.h"

/* Links the objects in order, with `libraries` (NULL-terminated) besides the spec's. The image is
 * empty if the linker refuses, and `facts` then says why. False only on a fault. */
bool link_image(BuildDir *dir, const Files *objects, const char *const *libraries, Bytes *image,
                Facts *facts, GError **error);

/* The same for a link that has failed, to learn why: undefined symbols are let through, and the
 * image keeps its relocations. It is not one to run. */
bool link_leniently(BuildDir *dir, const Files *objects, Bytes *image, GError **error);

/* Whether an image may leave this symbol undefined, since the runner has it. */
bool link_leaves_to_runner(const char *symbol);
