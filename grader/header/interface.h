/* The functions and variables that headers declare, read from their text. */
#pragma once

#include "base/file.h"

typedef enum { NOT_DECLARED, AS_FUNCTION, AS_VARIABLE, AS_CONSTANT } DeclaredAs;

/* Maps each name that the headers among `files` declare to its DeclaredAs. It is in the arena. */
GHashTable *interface_read(Arena *arena, const Files *files);

static inline DeclaredAs interface_find(GHashTable *interface, const char *name) {
    return (DeclaredAs)GPOINTER_TO_INT(g_hash_table_lookup(interface, name));
}
