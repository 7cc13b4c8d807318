/* Code with timers calls these (source/timers.h). cgrade reads the counts while the job runs. */
#include "runner/job.h"

// NOLINTBEGIN(bugprone-reserved-identifier): source/assets/prelude.h calls them by name
EXPORT int __cgrade_enter(int timer);
EXPORT void __cgrade_leave(const int *timer);

int __cgrade_enter(int timer) {
    static uint64_t entries;
    Timer *state = &job.state->timers[(unsigned)timer % MAX_TIMERS];
    if (state->depth++ == 0) {
        state->entry = ++entries;
    }
    return timer;
}

void __cgrade_leave(const int *timer) {
    Timer *state = &job.state->timers[(unsigned)*timer % MAX_TIMERS];
    state->depth -= state->depth > 0;
}
// NOLINTEND(bugprone-reserved-identifier)
