/* What students get: the template, a Makefile, and the visible cases as a spec and a cmocka suite.
 */
#pragma once

#include "prepare/prepare.h"

/* Creates `folder` if need be; its spec is `folder`/spec.yaml. If a file that someone has made or
 * changed is in the way, that is a usage error and nothing is written. */
bool handout_write(const Prepared *prepared, const char *folder, GError **error);

/* The maximum of the handout's spec, which leaves out the steps that have no visible case. */
Points handout_max_score(const Prepared *prepared);
