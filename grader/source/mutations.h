/* Small changes to the functions of a C source: the mistakes that cases ought to notice. */
#pragma once

#include "base/file.h"

typedef struct {
    const File *file;
    Bytes old;               /* points into the file */
    const char *replacement; /* has as many line feeds, so that every line keeps its number */
    size_t line;             /* where `old` starts */
    bool may_spin;           /* it is in what makes a loop end */
} Mutation;

typedef struct {
    Mutation *items;
    size_t count;
} Mutations;

/* Adds the file's mutations in the order of its lines. Some of them will not compile. */
void mutations_add(Arena *arena, Mutations *mutations, const File *file);

/* The whole file with the change made. */
Bytes mutation_apply(Arena *arena, const Mutation *mutation);
