/* Finds where code may use a value that it never gave, and lets the runner choose that value. */
#pragma once

#include "source/functions.h"
#include "source/insertions.h"
#include "source/outline.h"

typedef enum {
    UNSET_VARIABLE,
    UNSET_ARRAY,
    UNSET_TEXT,   /* an array of char */
    UNSET_RESULT, /* a function may end without returning a value */
} UnsetKind;

typedef struct {
    UnsetKind kind;
    const char *name; /* of the variable, or else of the function */
    const char *function, *file;
    size_t line;
} Unset;

typedef struct {
    Unset *items; /* the runner knows each by its index */
    size_t count;
    Insertions insertions;
} Unsets;

/* Adds those of one function. They are suspects only: most are given a value in time. */
void unsets_add(Arena *arena, Unsets *unsets, const char *file, const Definition *definition);

/* Those of every function. They are in the functions' arena. */
Unsets unsets_read(const Functions *functions);
