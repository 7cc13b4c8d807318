/* An assignment's files, moved under one folder so that its relative paths still hold. */
#pragma once

#include "spec/assignment.h"

typedef struct {
    const char *spec;
    const char *reference; /* NULL in a handout */
} PackedPaths;

/* Adds every file that the spec reads, under "assignment/". An absolute path is a usage error. */
bool package_spec_add(Arena *arena, Files *files, const char *spec_path, PackedPaths *paths,
                      GError **error);
