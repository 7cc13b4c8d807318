/* Advice on a spec's texts and data files, where a wrong program could pass unnoticed. */
#pragma once

#include "prepare/prepare.h"

typedef struct {
    const Node *where;
    const char *text;
} Caution;

typedef struct {
    Caution *items;
    size_t count;
} Cautions;

/* The result is in the arena. */
Cautions texts_review(Arena *arena, const Prepared *prepared, const Group *group);
