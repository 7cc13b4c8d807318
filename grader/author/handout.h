/* What students get: the template, a Makefile, and the visible cases as a spec and a cmocka suite.
 */
#pragma once

#include "judge/prepare.h"

/* Creates `folder` if need be; its spec is `folder`/spec.yaml. If a file of the template is already
 * there with other content, that is a usage error and nothing is written. */
bool handout_write(const Prepared *prepared, const char *folder, GError **error);
