/* Signatures: read from debug information, shaped by the spec's `functions` and `structs`. */
#pragma once

#include "spec/assignment.h"

/* The functions on offer while steps are read. It lives in the assignment's arena, and adds to
 * `assignment->functions`. Errors are reported at the `name` node. */
typedef struct Catalog Catalog;

Catalog *catalog_load(Assignment *assignment, Bytes reference_image, Bytes checks_image,
                      GError **error);

/* A function of the header, whatever its types: enough to borrow it. */
const Function *catalog_find(Catalog *catalog, const Node *name, GError **error);

/* The same, but refuses types that a case cannot hold, and names the alternative. */
const Function *catalog_callable(Catalog *catalog, const Node *name, GError **error);

/* `main` as ROLE_PROGRAM: it returns an int and has one PARAM_TAKEN list of strings, `args`. */
const Function *catalog_program(Catalog *catalog);

/* Functions of the checks, for calls of `target`. */
const Check *catalog_check(Catalog *catalog, const Node *name, const Function *target,
                           GError **error);
const Check *catalog_filter(Catalog *catalog, const Node *name, const Function *target,
                            GError **error);
const Function *catalog_generator(Catalog *catalog, const Node *name, const Function *target,
                                  GError **error);
