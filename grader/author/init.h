/* A small, commented assignment to start from. */
#pragma once

#include "base/error.h"

/* Creates `folder` if need be. Writes nothing if any of the files is already there. */
bool init_assignment(const char *folder, GError **error);
