/* Small changes to the functions of a C source. `check --mutants` makes the likeliest of them to a
 * reference, as mistakes that its cases ought to notice. The search for a fix tries them all on a
 * student's code. Some of them will not compile. */
#pragma once

#include "base/file.h"

/* How seldom an edit of its kind is the one that a student needs. */
typedef enum { COST_OFTEN = 1, COST_COMMON = 2, COST_SOMETIMES = 4, COST_SELDOM = 8 } EditCost;

typedef struct {
    const File *file;
    Bytes old;               /* points into the file */
    const char *replacement; /* has as many line feeds, so that every line keeps its number */
    size_t line;             /* where `old` starts */
    EditCost cost;
    bool is_mutant; /* no right solution should survive it */
    bool may_spin;  /* it is in what makes a loop end */
    bool is_text; /* it changes only how values are printed or read, and not how they are worked out
                   */
    bool is_structural; /* it changes how the statements after the one that it starts in belong */
} Edit;

typedef struct {
    Edit *items;
    size_t count;
} Edits;

/* The whole file with the change made. */
Bytes edit_apply(Arena *arena, const Edit *edit);

/* The sources with the change made to one of them; with NULL, as they are. */
Files edit_sources(Arena *arena, const Files *sources, const Edit *edit);
