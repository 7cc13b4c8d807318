/* Where in its output a call read standard input, from which cgrade tells prompts from answers
 * (case/prompts.h). */
#pragma once

#include <stdint.h>
#include <stdio.h>

/* A bit of CALL_WANTED. PART_STDOUT then comes as a list of strings, with a read after each but the
 * last. */
#define WANTS_READS (UINT64_C(1) << 62)

/* Says that student code is about to read from this stream, which may be any. */
void reads_note(const FILE *stream);
