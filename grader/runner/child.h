/* The process that is forked for a job: it confines itself, loads the code and answers requests. */
#pragma once

#include "runner/protocol.h"

/* Does once, before any fork, the setting up that every child can inherit. */
void child_prepare(void);

_Noreturn void child_run(const int files[JOB_FILES]);
