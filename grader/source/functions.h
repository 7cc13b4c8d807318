/* The functions of a submission's files, and which of them may call which. */
#pragma once

#include "base/file.h"
#include "source/outline.h"

/* It is in the arena, and points into the sources. */
typedef struct {
    Arena *arena;
    const Files *sources;
    Outline *outlines;   /* one for each source */
    GHashTable *by_name; /* of the definitions */
    GHashTable *reach;   /* the answers of functions_reach() so far */
} Functions;

Functions *functions_read(Arena *arena, const Files *sources);

/* The function that holds this line, or NULL. */
const Definition *functions_at(const Functions *functions, const char *file, size_t line);

/* A set of words: the function's name, all that its body mentions, all that those functions
 * mention, and so on. What a macro or a global initialiser mentions is reached from everywhere. */
GHashTable *functions_reach(Functions *functions, const char *name);
