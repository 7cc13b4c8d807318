/* Input, output and files as a student reads them. */
#pragma once

#include "base/arena.h"

/* A long text is shown as this many lines from its start and from its end. */
enum { HEAD_LINES = 12, TAIL_LINES = 68 };

/* Printable and of a readable length. The end of an `endless` text is not shown. */
const char *describe_text(Arena *arena, Bytes text, bool endless);

/* The same for a case's input, or its start in hex if it is binary. */
const char *describe_content(Arena *arena, Bytes content);
