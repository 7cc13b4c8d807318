/* Parts of the text report, for formats that carry plain text. They have no colour and no final
 * line feed, wrap their prose at 80 columns, need a fixed-width font, and live in the arena. */
#pragma once

#include "judge/result.h"

/* One line: "Mark: 8 of 10", "Mark: 12 of 10, with 4 bonus", or "No mark: " and the status in
 * words. It does not include `result->cause`. */
const char *plain_headline(Arena *arena, const Result *result);

/* All that the failure tells, without its verdict's title. Empty if it has been redacted. */
const char *plain_failure(Arena *arena, const Failure *failure);

/* "lists.c:7:5: warning: ...", then the source line and the advice. */
const char *plain_diagnostic(Arena *arena, const Diagnostic *diagnostic);
