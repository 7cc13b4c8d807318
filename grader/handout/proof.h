/* The part of `cgrade check` that tries a handout's tests on the reference. */
#pragma once

#include "prepare/prepare.h"

/* Adds a line or a finding to the report, and counts a finding that is a problem. False only on a
 * fault. */
bool handout_prove(const Prepared *prepared, Sandbox *sandbox, GString *report, size_t *problems,
                   GError **error);
