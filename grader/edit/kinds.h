/* Lists the edits of a source. */
#pragma once

#include "edit/edit.h"
#include "inspect/statements.h"

/* Adds the changes of operators and constants, and the dropped conditions and statements, in the
 * order of the file's lines. All mutants are among them. */
void edits_of_tokens(Arena *arena, Edits *edits, const File *file);

/* Adds every other kind. */
void edits_of_statements(Edits *edits, const Functions *functions, const Statements *statements);

/* Adds changes to the text of a statement that printed `printed`, where the expected output goes on
 * with `expected`. They copy words from that, but no number. */
void edits_of_text(Edits *edits, const Functions *functions, const Statement *statement,
                   Bytes printed, Bytes expected);
