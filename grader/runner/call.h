/* Answers one request: its calls, the release of their results, and the reply. */
#pragma once

#include "runner/message.h"

/* Takes the request and publishes its reply. A program's case ends the process. */
void run_case(Cursor *request);

/* Student code has called exit(). For a program that is its answer, and otherwise a fault. */
_Noreturn void call_exited(int status);
