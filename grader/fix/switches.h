/* Puts many edits into one program, each behind a switch, so that one compile serves them all. The
 * runner then says which edit is on. Loops and calls also count their rounds, so that an edit which
 * makes an endless loop is stopped after the same work on any machine. */
#pragma once

#include "edit/edit.h"
#include "inspect/statements.h"
#include <stdint.h>

/* Adds the insertions that count rounds. They must come before any others at the same place. */
void switches_count_rounds(const Functions *functions, Insertions *insertions);

/* Adds the insertions for these edits, and sets `numbers` to the one that switches each on; that is
 * 0 for an edit that cannot be put in. An edit whose number is SWITCH_REFUSED is left out. */
void switches_add(Arena *arena, const Statements *statements, const Edit *edits, size_t count,
                  uint32_t *numbers, Insertions *insertions);
#define SWITCH_REFUSED UINT32_MAX

/* Each edit has a line of its own in the source. Returns the edit's number, or 0 for another line.
 */
uint32_t switches_number_at(Bytes source, size_t line);
