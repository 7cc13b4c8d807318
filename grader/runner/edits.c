#include "runner/edits.h"

#include "runner/job.h"

#include <unistd.h>

static uint32_t rounds;

// NOLINTBEGIN(bugprone-reserved-identifier): source/assets/prelude.h uses them by name
EXPORT unsigned __cgrade_edit;
EXPORT int __cgrade_round(void);

int __cgrade_round(void) {
    if (++rounds > job.state->most_rounds) {
        job.state->most_rounds = rounds;
        if (rounds > job.settings->round_limit) {
            job.state->fault.kind = FAULT_PAUSED;
            _exit(1);
        }
    }
    return 1;
}

void edits_begin_case(void) {
    __cgrade_edit = job.settings->edit;
    rounds = 0;
}
// NOLINTEND(bugprone-reserved-identifier)
