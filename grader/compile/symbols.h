/* The global symbols of object files. */
#pragma once

#include "base/file.h"

typedef struct {
    GHashTable *defined, *used; /* sets of names; `used` has those that no object defines */
    GHashTable *strong;         /* the defined ones that are not weak */
} Symbols;

/* Adds an object's symbols to `symbols`, which starts zeroed. All of it lives in the arena. */
void symbols_add(Arena *arena, Symbols *symbols, Bytes object);
