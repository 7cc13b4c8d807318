/* Forbidden functions, found from symbols. Each use becomes a link error at its line. */
#pragma once

#include "compile/build_dir.h"

/* Renames the forbidden symbols that the object uses to ones that nothing defines. */
bool forbid_in_object(BuildDir *dir, const Files *sources, File *object, GError **error);

/* The forbidden function that a symbol was renamed from, or NULL. It points into `symbol`. */
const char *forbid_function_of(const char *symbol);

/* How the error about one starts. */
#define FORBIDDEN_TEXT "this assignment does not allow"
