/* The global symbols of object files. */
#pragma once

#include "base/file.h"

#include <stdint.h>

typedef struct {
    GHashTable *defined, *used; /* sets of names; `used` has those that no object defines */
    GHashTable *strong;         /* the defined ones that are not weak */
    GHashTable *functions;      /* those of the strong ones that are code */
} Symbols;

/* Adds an object's symbols to `symbols`, which starts zeroed. All of it lives in the arena. */
void symbols_add(Arena *arena, Symbols *symbols, Bytes object);

typedef struct {
    const char *name;
    uint64_t offset; /* in the image */
} SymbolUse;

typedef struct {
    SymbolUse *items;
    size_t count;
} SymbolUses;

/* Each place where an image from link_leniently() uses a symbol that no library defined. */
SymbolUses symbols_unresolved(Arena *arena, Bytes image);
