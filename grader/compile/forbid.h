/* Forbidden functions, found from symbols. Each use becomes a link error at its line. */
#pragma once

#include "compile/build_dir.h"
#include "source/messages.h"

/* Renames the forbidden symbols that the object uses to ones that nothing defines. */
bool forbid_in_object(BuildDir *dir, const Files *sources, File *object, GError **error);

/* Puts the linker's complaints about those in plain words. */
void forbid_reword(Arena *arena, Messages *messages);
