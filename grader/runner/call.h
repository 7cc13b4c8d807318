/* Answers one request: its calls, the release of their results, and the reply. */
#pragma once

#include "runner/message.h"

/* Takes the request and publishes its reply. A program's case ends the process. */
void run_case(Cursor *request);

/* If the case is a program, runs what exit() still would. */
void call_finish_program(void);

/* Student code has called exit(). For a program that is its answer, and otherwise a fault. */
_Noreturn void call_exited(int status);
