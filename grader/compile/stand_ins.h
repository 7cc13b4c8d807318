/* Code under test may use what only its suite defines, such as the functions of a device. Images
 * without that suite must still link, so each such name gets a weak definition. */
#pragma once

#include "compile/build_dir.h"

/* Gives the C of those definitions, which is empty if none is needed. */
bool stand_ins_find(const Toolchain *toolchain, Bytes *source, GError **error);

/* Adds that C to the provided sources, unless it is empty. */
void stand_ins_provide(Assignment *assignment, Bytes source);

/* Appends a weak function which reports that `name` is missing. */
void stand_in_function(GString *source, const char *name);
