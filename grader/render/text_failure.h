/* One failure or diagnostic of the text report. */
#pragma once

#include "render/screen.h"

void screen_failure(const Screen *screen, const Failure *failure);
void screen_diagnostic(const Screen *screen, const Diagnostic *diagnostic);

/* The same as strings in the arena, for formats that carry plain text. They have no colour and no
 * final line feed, wrap their prose at 80 columns, and need a fixed-width font. */

/* All that the failure tells, without its verdict's title. Empty if it has been redacted. */
const char *plain_failure(Arena *arena, const Failure *failure);

/* "lists.c:7:5: warning: ...", then the source line and the advice. */
const char *plain_diagnostic(Arena *arena, const Diagnostic *diagnostic);
