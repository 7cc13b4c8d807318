/* A student's sources to an image, and what the compiler had to say about them. */
#pragma once

#include "compile/instructor.h"
#include "salvage/salvage.h"

typedef struct {
    Files sources; /* as compiled, less any functions that did not build */
    Files objects;
    Bytes image; /* empty if nothing can be graded */
    Messages messages;
    SalvageNotes notes;
    bool did_not_compile; /* as it was handed in; not linking counts too */
    Messages misfits; /* about functions that compile, but not with the heading that is asked for */
    bool describes_variables;  /* in its debug information, and not only lines */
    const char *standard_flag; /* NULL, or the one with which it built when the spec's failed */
    const char **flags;        /* that all of its files were last compiled with */
    size_t flag_count;
} Program;

/* A submission that does not build is no error here: false means a fault, such as a compiler's
 * crash. */
bool program_build(const Toolchain *toolchain, const Support *support, const Files *sources,
                   Program *program, GError **error);

/* Builds `sources` in the way that `built` was, with nothing salvaged and no warnings. `support`
 * must be `sanitized` or not alike. */
bool program_rebuild(const Toolchain *toolchain, const Support *support, const Program *built,
                     const Files *sources, bool sanitized, Program *again, GError **error);
