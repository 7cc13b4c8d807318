/* Takes the prompts out of what a call printed, for `compare: { prompts: ignore }`. The rules are
 * in docs/programs.md. */
#pragma once

#include "spec/call.h"

/* A part of the output, as offsets from its start. */
typedef struct {
    size_t start, end;
} Prompt;

typedef struct {
    Bytes printed;
    Bytes answer;  /* the same without the prompts */
    Prompt *items; /* in order */
    size_t count;
} Prompts;

/* `pieces` is an untrusted PART_STDOUT (runner/reads.h); false if it is not a list of strings. The
 * result is in the arena. */
bool prompts_find(Arena *arena, const Case *test, const Call *call, const Value *pieces,
                  Prompts *prompts);

/* Where an offset into `printed` falls in `answer`. */
size_t prompts_offset(const Prompts *prompts, size_t printed);
