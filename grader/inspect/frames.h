/* The calls in a snapshot, and where their variables are, by the image's debug information. */
#pragma once

#include "header/die.h"
#include "inspect/snapshot.h"

typedef struct StackFrame StackFrame;

typedef struct {
    const char *name;
    Dwarf_Die type;
    uint64_t address;
    bool is_parameter;
    const StackFrame *frame; /* on which the length of a variable array depends */
} LiveVariable;

struct StackFrame {
    const JobSnapshot *snapshot;
    const SavedFrame *saved;
    const char *function, *file;
    size_t line;
    uint64_t base;           /* from which its variables' places are counted */
    LiveVariable *variables; /* that its line can name, innermost first; globals come last */
    size_t variable_count;
};

typedef struct {
    StackFrame items[SNAPSHOT_FRAMES]; /* innermost first */
    size_t count;
} StackFrames;

/* Leaves out the calls that have no debug information, such as those of borrowed functions. */
void frames_read(Arena *arena, Dwarf *dwarf, const JobSnapshot *snapshot, StackFrames *frames);

/* The length of one dimension of an array, even a variable one. 0 if it is unknown. */
uint64_t frame_length(const StackFrame *frame, Dwarf_Die *subrange);

/* The size of a type in bytes, likewise. */
uint64_t frame_size_of(const StackFrame *frame, Dwarf_Die *type);
