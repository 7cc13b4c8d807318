#include "explain/own_limit.h"

static const char *too_large(Arena *arena, const char *did, size_t limit, const char *rest) {
    bool is_small = limit < 1 << 20;
    return arena_printf(arena, "Your code %s more than %g %s, which is the limit for these cases%s",
                        did, (double)limit / (is_small ? 1 << 10 : 1 << 20), is_small ? "KB" : "MB",
                        rest);
}

static const char *too_slow(Arena *arena, const char *doing, double limit, const char *advice) {
    return arena_printf(arena,
                        "Your code was still %s after %.3g s, which is the limit for these cases. "
                        "Its answer may be right, but it is too slow. %s",
                        doing, limit, advice);
}

const char *wording_of_own_limit(Arena *arena, const GroupRun *run, Verdict verdict) {
    const Limits *limits = &run->plan->group->limits;
    if (verdict == VERDICT_CPU_LIMIT && limit_is_own(limits, LIMIT_CPU)) {
        return too_slow(arena, "running", run->batch.cpu,
                        "Look for a faster method, or for a loop that never ends.");
    }
    if (verdict == VERDICT_WALL_LIMIT && limit_is_own(limits, LIMIT_WALL)) {
        return too_slow(arena, "waiting", run->batch.wall,
                        "Look for a sleep, or a wait for something that never comes.");
    }
    if (verdict == VERDICT_MEMORY_LIMIT && limit_is_own(limits, LIMIT_MEMORY)) {
        return too_large(arena, "used", limits->memory,
                         ". Its answer may be right, but it needs too much memory.");
    }
    if (verdict == VERDICT_OUTPUT_LIMIT && limit_is_own(limits, LIMIT_OUTPUT)) {
        return too_large(arena, "printed", limits->output, ".");
    }
    if (verdict == VERDICT_FILE_LIMIT && limit_is_own(limits, LIMIT_FILE_SIZE)) {
        return too_large(arena, "wrote files of", limits->file_size, ".");
    }
    if (verdict == VERDICT_PROCESS_LIMIT && limit_is_own(limits, LIMIT_PROCESSES)) {
        return arena_printf(arena,
                            "Your code started too many processes or threads. These cases allow "
                            "%zu process%s besides its own.",
                            limits->processes, limits->processes == 1 ? "" : "es");
    }
    return NULL;
}
