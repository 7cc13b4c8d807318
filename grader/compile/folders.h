/* Sources that lie in folders, and that include one another. */
#pragma once

#include "compile/build_dir.h"

/* Lets an #include find these files from any of their folders. The machine's headers still win
 * where the name is in angle brackets. */
void folders_search(Argv *argv, Arena *arena, const Files *files);

/* The same for a student's files or the reference's, which may have a string.h of their own. */
void folders_search_solution(Argv *argv, const Toolchain *toolchain, const Files *sources);

/* Makes the debug information name each source by its path in `dir`, if any lies in a folder. */
void folders_keep_in_names(Argv *argv, const BuildDir *dir, const Files *sources);

/* Whether this one of `sources` is compiled on its own. Where a pattern chose the files, a C file
 * that another includes is not. */
bool is_compiled_alone(const Assignment *assignment, const Files *sources, const File *source);
