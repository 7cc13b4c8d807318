#include "explain/wording.h"

#include "base/text.h"
#include "execute/stop.h"

#include <signal.h>

enum { NULL_PAGE = 1 << 16 };

static const char *size_text(Arena *arena, uint64_t bytes) {
    int shift = bytes >> 30 >= 10 ? 30 : bytes >> 20 >= 1 ? 20 : 10;
    return arena_printf(arena, "%" G_GUINT64_FORMAT " %cB", bytes >> shift, " KMG"[shift / 10]);
}

static const char *bad_address(const StoppedCall *stopped) {
    const JobState *state = &stopped->stop->state;
    if (state->phase == PHASE_READING) {
        return "The call left behind a pointer that leads to no memory. Was it ever given a value?";
    }
    if (state->fault.kind == FAULT_SIGNAL && state->fault.address < NULL_PAGE) {
        return state->fault.address == 0
                   ? "Your code crashed by following a NULL pointer (a segmentation fault)."
                   : "Your code crashed by following a pointer that is NULL or holds a small "
                     "number "
                     "(a segmentation fault).";
    }
    return "Your code crashed by using memory that is not its own (a segmentation fault). Look for "
           "a "
           "pointer that was never given a value, an index far out of range, or a write to a "
           "string literal.";
}

static const char *crash(const StoppedCall *stopped) {
    const Stop *stop = stopped->stop;
    int signal = stop->state.fault.kind == FAULT_SIGNAL ? stop->state.fault.signal : stop->signal;
    switch (signal) {
    case SIGSEGV:
    case SIGBUS:
        return bad_address(stopped);
    case SIGFPE:
        return "Your code crashed by dividing by zero.";
    case SIGABRT:
        return g_strstr_len(stop->err.data, (gssize)stop->err.size, "Assertion") != NULL
                   ? "An assert failed, which stopped your code."
                   : "Your code was stopped by abort().";
    default:
        return arena_printf(stopped->arena, "Your code crashed (%s).", g_strsignal(signal));
    }
}

static const char *early_exit(const StoppedCall *stopped) {
    const Stop *stop = stopped->stop;
    int status =
        stop->state.fault.kind == FAULT_EXIT ? stop->state.fault.exit_status : stop->status;
    if (stopped->function->role != ROLE_GRADED) {
        return arena_printf(stopped->arena,
                            "The process ended, with status %d, before its work could be judged.",
                            status);
    }
    return arena_printf(stopped->arena,
                        "Your code called exit(%d), which ends the whole program, so %s "
                        "never returned. Use return instead.",
                        status, stopped->function->name);
}

static const char *out_of_time(const StoppedCall *stopped, const char *what, double limit,
                               const char *cause) {
    bool is_cut = stopped->stop->was_cut_short;
    return arena_printf(
        stopped->arena, "Your code was still %s after %.2g s and was stopped%s. %s", what,
        is_cut ? stopped->batch->stuck_time : limit,
        is_cut ? " (sooner than usual, as it had already got stuck there once)" : "", cause);
}

static const char *too_much_memory(const StoppedCall *stopped) {
    uint64_t vast_size = stopped->stop->state.vast_size;
    const char *limit = size_text(stopped->arena, stopped->limits->memory);
    if (vast_size > 0) {
        return arena_printf(
            stopped->arena,
            "Your code asked for %s of memory at once, and used more than the limit of %s.",
            size_text(stopped->arena, vast_size), limit);
    }
    return arena_printf(stopped->arena,
                        "Your code used more than %s of memory. Is a loop allocating without end?",
                        limit);
}

static const char *past_limit(const StoppedCall *stopped, Verdict verdict) {
    Arena *arena = stopped->arena;
    const Limits *limits = stopped->limits;
    switch (verdict) {
    case VERDICT_CPU_LIMIT:
        return out_of_time(stopped, "running", stopped->batch->cpu,
                           "Look for a loop that never ends.");
    case VERDICT_WALL_LIMIT:
        return out_of_time(stopped, "waiting", stopped->batch->wall,
                           "Look for a sleep, or a wait for something that never comes.");
    case VERDICT_MEMORY_LIMIT:
        return too_much_memory(stopped);
    case VERDICT_OUTPUT_LIMIT:
        return arena_printf(
            arena,
            "Your code printed more than %s and was stopped. Look for a loop that never "
            "ends, perhaps one that misses the end of its input.",
            size_text(arena, limits->output));
    case VERDICT_FILE_LIMIT:
        return arena_printf(arena, "Your code wrote more than %s to files and was stopped.",
                            size_text(arena, limits->file_size));
    case VERDICT_PROCESS_LIMIT:
        return limits->processes == 0 && stopped->stop->kind == STOP_DIED
                   ? "Your code tried to start another process, which this assignment does not "
                     "allow."
                   : "Your code started more processes or threads than this assignment allows.";
    case VERDICT_DEADLINE:
        return arena_printf(
            arena,
            "These cases used up their share of the %g s that a whole submission may take. "
            "No one call was too slow, but all of them together were.",
            limits->deadline);
    default:
        return "Your code overwrote memory or files that belong to the grader, so its answer could "
               "not be read.";
    }
}

const char *wording_of_stop(const StoppedCall *stopped) {
    const Fault *fault = &stopped->stop->state.fault;
    Verdict verdict = stop_verdict(stopped->stop);
    switch (verdict) {
    case VERDICT_WRONG_RESULT:
    case VERDICT_MEMORY_ERROR:
    case VERDICT_UNDEFINED_BEHAVIOUR:
        if (fault->kind == FAULT_RESULT) {
            return wording_of_bad_result(stopped);
        }
        return fault->kind == FAULT_ADDRESS ? wording_of_bad_access(stopped)
                                            : wording_of_undefined(stopped);
    case VERDICT_CRASH:
        return crash(stopped);
    case VERDICT_EXITED:
        return early_exit(stopped);
    case VERDICT_RUNAWAY_RECURSION:
        return fault->frame_count == MAX_FRAMES
                   ? "Your code kept calling itself until it ran out of stack. Check that the "
                     "recursion has a "
                     "base case, and that every call moves toward it."
                   : "Your code ran out of stack. Is a local array very large?";
    case VERDICT_BUILD_ERROR:
        return "Your code was built but could not be loaded. Is a global array very large?";
    default:
        return past_limit(stopped, verdict);
    }
}

static const char *refused_request(Arena *arena, const Refusal *refusal) {
    const char *name =
        text_quoted(arena, (Bytes){refusal->name, strnlen(refusal->name, sizeof refusal->name)});
    switch (refusal->kind) {
    case REFUSED_MEMORY:
        return refusal->size > INT64_MAX
                   ? "asked for an impossible amount of memory, and got NULL. Is the size negative?"
                   : arena_printf(arena, "asked for %s of memory at once, and got NULL.",
                                  size_text(arena, refusal->size));
    case REFUSED_ON_PURPOSE:
        return "asked for memory and got NULL, as this case makes each allocation fail in turn.";
    case REFUSED_PATH:
        return arena_printf(
            arena,
            "could not open %s: while it is graded, it can use only files in its own folder.",
            name);
    case REFUSED_COMMAND:
        return arena_printf(
            arena, "tried to run the command %s, but this assignment allows no other process.",
            name);
    default:
        return "could not open a file, as too many were open. Close each with fclose.";
    }
}

const char *wording_of_refusal(Arena *arena, const Refusal *refusal, const char *line) {
    const char *where = line != NULL ? arena_printf(arena, "On line %s", line) : "Before that";
    return arena_printf(arena, "%s, your code %s", where, refused_request(arena, refusal));
}
