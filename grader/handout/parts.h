/* The parts of handout_write(). What they make is in the arena. */
#pragma once

#include "prepare/prepare.h"

/* Where generated files go. It is hidden, so it is skipped if a student submits the whole
 * folder. */
#define SUPPORT_FOLDER ".cgrade"

typedef struct {
    const Step *step;
    const Group *group;
    Case item;
    const Node *node; /* as the handout's spec has it */
} Example;

/* The visible cases, in the spec's order. */
typedef struct {
    Example *items;
    size_t count;
    size_t withheld;           /* the assignment's other cases */
    Points points, all_points; /* without bonus: of the steps that have an example, and of all */
    const char *untried;       /* the ids of the other steps, or "" */
} Examples;

/* spec.c */
Examples examples_find(Arena *arena, const Prepared *prepared);
bool examples_spec(Arena *arena, const Assignment *assignment, const Examples *examples,
                   Bytes *text, GError **error);

/* suite.c: the examples that call functions, as C. `includes` are its #include lines. */
Bytes examples_suite(Arena *arena, const Assignment *assignment, const Examples *examples,
                     const char *includes);

/* includes.c: adds to `found` the headers among `headers` that `source` includes itself. */
void includes_add(Arena *arena, Bytes source, const Files *headers, Files *found);

/* The #include lines for those of the template's headers that the reference or the cases use. */
const char *includes_write(Arena *arena, const Assignment *assignment, const Files *headers);

/* make.c */
Bytes examples_makefile(Arena *arena, const Assignment *assignment, const Examples *examples);

typedef struct {
    Files files;
    GHashTable *executables; /* a set of names */
} Handout;

/* handout.c */
bool handout_make(Arena *arena, const Prepared *prepared, Handout *handout, GError **error);

/* folder.c: adds the whole template, unless something private is in it. */
bool template_read(Arena *arena, const Assignment *assignment, Handout *handout, GError **error);

/* Replaces or removes only what an earlier handout wrote and nobody has changed since. */
bool handout_install(Arena *arena, const Handout *handout, const char *folder, GError **error);
