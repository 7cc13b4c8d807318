/* One round of compiling a student's sources and linking them. */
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

typedef struct {
    const Toolchain *toolchain;
    const Support *support;
    BuildDir *dir;
    Program *program;
    bool sanitized, is_quiet, is_retry;
    bool has_compiled;   /* in this round, whether or not it then linked */
    Facts facts;         /* of the tool that ran last */
    Process *started;    /* by round_start(), until round_run() takes it */
    Messages messages;   /* of this round */
    SalvageNotes doubts; /* likewise, about functions that two files define */
} Round;

/* Makes the program's objects and image from its sources. False only on a fault. */
bool round_run(Round *round, GError **error);

/* Begins the round's first compile and returns at once. Nothing watches that compiler until
 * round_run(), so the kernel bounds its memory, and it is run again if it fails. */
void round_start(Round *round);
