/* A copy of the running cgrade that needs none of the libraries of the machine that it runs on. */
#pragma once

#include "base/file.h"

/* Adds two files: cgrade.tar.gz, which holds the executable, its libraries, their loader and their
 * licences, and the script `cgrade`, which unpacks and starts it. Appends a line to `advice` for
 * each licence that cannot be found. */
bool bundle_add(Arena *arena, Files *files, GString *advice, GError **error);
