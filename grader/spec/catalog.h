/* The catalog holds every function of the reference and the checks, with the spec's `functions` and
 * `structs` shapes applied. Steps look functions up in it by name, and each one that is found is
 * added to `assignment->functions`. It lives in the assignment's arena. On an error, the functions
 * below return NULL and report it at the `name` node. */
#pragma once

#include "header/shaping.h"
#include "spec/passable.h"

typedef struct {
    Assignment *assignment;
    GHashTable *identifiers; /* from header_identifiers() */
    DebugInfo reference, checks;
    Function *program; /* `main`, once a group has run it */
    Shaper shaper;
    Passables passables;
    GHashTable *unshaped; /* from a Function to its copy as C has it */
    GHashTable *variants; /* from a `shapes` node to the latest Function that was made from it */
} Catalog;

Catalog *catalog_load(Assignment *assignment, Bytes reference_image, Bytes checks_image,
                      GError **error);

/* Finds a function that a header declares, whatever its types. */
const Function *catalog_find(Catalog *catalog, const Node *name, GError **error);

/* A copy of `function` with these shapes in place of those under `functions`, one by one. */
const Function *catalog_variant(Catalog *catalog, const Function *function, const Node *shapes,
                                GError **error);

/* What `look_at` calls for a value of this type. */
const Function *catalog_look(Catalog *catalog, const Type *type, const Node *name, GError **error);

/* `main` as ROLE_PROGRAM: it returns an int and has one PARAM_TAKEN list of strings, `args`. */
const Function *catalog_program(Catalog *catalog);

/* Adds `function` to the assignment's, unless it is there already, and returns it. */
Function *catalog_use(Catalog *catalog, Function *function);

/* The external function with this name. `what` is the kind of function, for errors. */
DebugFunction *catalog_lookup(Catalog *catalog, const DebugInfo *info, const Node *name,
                              const char *what, GError **error);
