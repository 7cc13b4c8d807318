/* A compiler's message in a beginner's words. It only words things, so it cannot change a mark. */
#pragma once

#include "source/messages.h"
#include "source/outline.h"

typedef struct {
    const char *rule; /* that gave it */
    const char *text; /* printable, and in the arena */
} Advice;

/* Both fields are NULL unless a rule is sure. `outline` is that of the message's file, or NULL if
 * the file is not the student's. */
Advice advice_for(Arena *arena, const Outline *outline, const Message *message);
