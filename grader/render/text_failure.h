/* Writes one failure or compiler diagnostic as text. */
#pragma once

#include "render/screen.h"

void screen_failure(const Screen *screen, const Failure *failure);
void screen_diagnostic(const Screen *screen, const Diagnostic *diagnostic);

/* The functions below return the same text as a string in the arena, for formats that embed plain
 * text. It has no colour and no final line feed, is wrapped at 80 columns, and needs a fixed-width
 * font. */

/* The failure's details, without its verdict's title. Empty if the failure has been redacted. */
const char *plain_failure(Arena *arena, const Failure *failure);

/* "lists.c:7:5: warning: ...", then the source line and the advice. */
const char *plain_diagnostic(Arena *arena, const Diagnostic *diagnostic);
