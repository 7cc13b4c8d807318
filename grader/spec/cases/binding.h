/* Each of these finds the function called `name` in the assignment's checks, and binds it to calls
 * of `target`. The result is in the assignment's arena, or NULL with an error at `name`. */
#pragma once

#include "spec/catalog.h"

const Check *catalog_check(Catalog *catalog, const Node *name, const Function *target,
                           GError **error);
const Check *catalog_filter(Catalog *catalog, const Node *name, const Function *target,
                            GError **error);
const Function *catalog_generator(Catalog *catalog, const Node *name, const Function *target,
                                  GError **error);
