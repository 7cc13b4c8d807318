/* The inside of a Catalog, shared by the files that implement functions.h. */
#pragma once

#include "header/callable.h"
#include "header/debug_info.h"
#include "spec/functions.h"

struct Catalog {
    Assignment *assignment;
    GHashTable *identifiers; /* from header_identifiers() */
    DebugInfo reference, checks;
    Function *program; /* once it is used */
};

/* Adds `function` to the assignment's, unless it is there already, and returns it. */
Function *catalog_use(Catalog *catalog, Function *function);

/* The external function with this name. `what` is the kind of function, for errors. */
DebugFunction *catalog_lookup(Catalog *catalog, const DebugInfo *info, const Node *name,
                              const char *what, GError **error);
