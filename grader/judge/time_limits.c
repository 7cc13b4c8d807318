#include "judge/time_limits.h"

#include "compile/lines.h"
#include "source/timers.h"

/* A place may have been stuck only because of a function that is now borrowed. */
static bool is_stuck(Grading *grading, const TimedPlace *place, const char *const *borrowed) {
    for (; place->stuck_despite != NULL && *borrowed != NULL; borrowed++) {
        if (!g_hash_table_contains(place->stuck_despite, *borrowed) &&
            g_hash_table_contains(functions_reach(grading->functions, place->function),
                                  *borrowed)) {
            return false;
        }
    }
    return place->stuck_despite != NULL;
}

/* Of the calls of this function that have finished so far, in seconds. */
static double *slowest_call(const Grading *grading, const char *name) {
    const Assignment *assignment = grading->prepared->assignment;
    size_t i = 0;
    while (i < assignment->function_count && strcmp(assignment->functions[i]->name, name) != 0) {
        i++;
    }
    return &grading->slowest[i];
}

static const char *group_function(const Group *group) {
    return group->cases->call_count > 0 ? group->cases->calls->function->name : "";
}

void time_limits_set(Grading *grading, GroupRun *run) {
    enum { STUCK_SHARE = 32, SLOWEST_MARGIN = 3 };
    const double shortest = 0.1;
    const Limits *limits = &run->plan->group->limits;
    double scale = grading->options->time_scale > 0 ? grading->options->time_scale : 1;
    Batch *batch = &run->batch;
    batch->limits = limits;
    batch->cpu = limits->cpu * scale;
    batch->wall = limits->wall * scale;
    batch->has_timers = grading->timers.count > 0;
    batch->stuck = 0;
    /* Code that is slow by nature, and endless on one input, must still pass its other inputs. */
    double slowest = *slowest_call(grading, group_function(run->plan->group));
    for (size_t i = 0; i < grading->timers.count && !limits_have_own_time(limits); i++) {
        if (is_stuck(grading, &grading->places[i], run->borrowed)) {
            batch->stuck |= (uint64_t)1 << i;
            slowest = MAX(slowest, *slowest_call(grading, grading->places[i].function));
        }
    }
    batch->stuck_time = MAX(MAX(batch->cpu / STUCK_SHARE, shortest), SLOWEST_MARGIN * slowest);
}

static void mark_stuck(Grading *grading, TimedPlace *place, const char *const *borrowed) {
    if (place->stuck_despite == NULL) {
        place->stuck_despite =
            arena_own(grading->toolchain.arena, g_hash_table_new(g_str_hash, g_str_equal),
                      (GDestroyNotify)g_hash_table_unref);
    }
    for (; *borrowed != NULL; borrowed++) {
        g_hash_table_add(place->stuck_despite, (char *)*borrowed);
    }
}

/* Gives the function its timers, unless it has them. Returns its first place, if it has one. */
static TimedPlace *time_function(Grading *grading, const Definition *definition) {
    size_t first = 0;
    while (first < grading->timers.count && grading->places[first].function != definition->name) {
        first++;
    }
    if (first == grading->timers.count) {
        timers_add(grading->toolchain.arena, &grading->timers, definition, MAX_TIMERS);
        for (size_t i = first; i < grading->timers.count; i++) {
            grading->places[i].function = definition->name;
        }
    }
    return first < grading->timers.count ? &grading->places[first] : NULL;
}

static bool time_running_functions(Grading *grading, const GroupRun *run, GError **error) {
    const Fault *fault = &run->outcome.stop.state.fault;
    SourceLine lines[MAX_FRAMES];
    if (fault->frame_count > 0 && !lines_resolve(&grading->toolchain, run->build->image,
                                                 fault->frames, fault->frame_count, lines, error)) {
        return false;
    }
    for (size_t i = 0; i < fault->frame_count; i++) {
        const Definition *definition =
            functions_at(grading->functions, lines[i].file, lines[i].line);
        if (definition != NULL) {
            time_function(grading, definition);
        }
    }
    return true;
}

/* The student's function that had the whole time limit to itself, or NULL. */
static const Definition *called_function(const Grading *grading, const GroupRun *run) {
    Case test = prepared_case(grading->prepared, run->plan->group, run->outcome.index,
                              grading->toolchain.arena);
    const Function *function = test.calls->function;
    if (run->outcome.stop.state.phase == PHASE_RELEASING) {
        function = function->releaser;
    }
    bool is_alone = test.call_count == 1 && function != NULL && function->role == ROLE_GRADED &&
                    !g_strv_contains(run->borrowed, function->name);
    return is_alone ? g_hash_table_lookup(grading->functions->by_name, function->name) : NULL;
}

bool time_limits_record(Grading *grading, const GroupRun *run, GError **error) {
    const Stop *stop = &run->outcome.stop;
    grading->spent += stop->spent;
    double *slowest = slowest_call(grading, group_function(run->plan->group));
    *slowest = MAX(*slowest, stop->slowest);
    if (run->outcome.kind != OUTCOME_STOPPED || !stop_is_timeout(stop->kind) ||
        stop->was_cut_short ||
        limit_is_own(&run->plan->group->limits, stop->kind == STOP_CPU ? LIMIT_CPU : LIMIT_WALL)) {
        return true;
    }
    if (stop->timer >= 0 && (size_t)stop->timer < grading->timers.count) {
        mark_stuck(grading, &grading->places[stop->timer], run->borrowed);
        return true;
    }
    const Definition *called = called_function(grading, run);
    TimedPlace *place = called != NULL ? time_function(grading, called) : NULL;
    if (place != NULL) {
        mark_stuck(grading, place, run->borrowed);
    }
    return time_running_functions(grading, run, error);
}
