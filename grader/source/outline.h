/* Where each function of a source file begins and ends, even if the file does not compile. */
#pragma once

#include "source/tokens.h"

typedef struct {
    const char *name;
    const Token *first, *open, *last; /* of its heading, and of its body */
} Definition;

typedef struct {
    Definition *items;
    size_t count;
    Tokens tokens; /* of the whole source */
} Outline;

/* It is in the arena, and points into `source`. */
Outline outline_read(Arena *arena, Bytes source);

/* The function at this place, or NULL. Column 0 stands for anywhere on the line. */
const Definition *outline_find(const Outline *outline, size_t line, size_t column);
