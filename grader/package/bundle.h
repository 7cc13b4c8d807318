/* This very program, made independent of the C library of the machine that it will run on. */
#pragma once

#include "base/file.h"

/* Adds cgrade.tar.gz, which holds the executable with its libraries and their loader, and the
 * script `cgrade`, which starts it. */
bool bundle_add(Arena *arena, Files *files, GError **error);
