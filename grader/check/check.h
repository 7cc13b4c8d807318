/* Proves an assignment before it is released. */
#pragma once

#include "prepare/prepare.h"

/* Appends what was found to `report`, as printable lines, and counts the problems in it. Advice is
 * not a problem. False means that the proof could not be carried out. */
bool check_assignment(const Prepared *prepared, Sandbox *sandbox, GString *report, size_t *problems,
                      GError **error);
