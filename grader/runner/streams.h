/* A call's standard streams and files. The streams are memory files that cgrade holds too, so it
 * can still show what was printed after a crash. */
#pragma once

#include "runner/message.h"
#include "runner/protocol.h"

/* Once in the runner, and once in each child. */
void streams_prepare(void);
void streams_open(const int files[JOB_FILES]);

/* Says that student code printed without stdio. */
void streams_note_write(void);

/* How many bytes of standard input stdio has handed out, in a job that marks its input. */
size_t streams_input_used(void);

void streams_begin_case(void);

/* Takes the call's CALL_WANTED, before it is made. */
void streams_want(uint64_t wanted);

/* Takes CALL_STREAMS from the request, and sets up that input and those files. */
void streams_begin_call(Cursor *request);

/* Puts PART_STDOUT, PART_STDERR and PART_FILES in the reply. */
void streams_end_call(uint64_t wanted);
