/* Code addresses to source lines. */
#pragma once

#include "compile/build_dir.h"

typedef struct {
    const char *file; /* as among the sources; NULL if the address has no line */
    size_t line;
} SourceLine;

/* One line for each offset into the image. Its debug information is the student's to forge, so a
 * confined tool reads it. False only on a fault. */
bool lines_resolve(const Toolchain *toolchain, Bytes image, const uint64_t *offsets, size_t count,
                   SourceLine *lines, GError **error);
