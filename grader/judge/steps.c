#include "judge/steps.h"

typedef struct {
    Contest *contest;
    const Assignment *assignment;
    Attempt *plans, *attempts; /* by step; an attempt has no heats until its step is begun */
    bool has_failure;
} Course;

/* Rounding the running total, and not each share, makes the shares add up. */
static Points share_of(Points points, int64_t before, int64_t weight, int64_t total) {
    return points * (before + weight) / total - points * before / total;
}

static Attempt plan_attempt(const Course *course, const Step *step, const char **lent) {
    Arena *arena = course->contest->toolchain.arena;
    Attempt attempt = {.lent = lent};
    int64_t total = 0;
    for (size_t g = 0; g < step->group_count; g++) {
        total += step->groups[g].weight;
    }
    int64_t before = 0;
    size_t share_count = 0;
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        Points points = share_of(step->points, before, group->weight, total);
        size_t cases = prepared_case_count(course->contest->prepared, group);
        size_t heats = group->kind == GROUP_CMOCKA ? cases : 1;
        for (size_t i = 0; i < heats; i++) {
            *ARENA_PUSH(arena, attempt.heats, attempt.count) =
                (Heat){group, i, .last = i + cases / heats};
            *ARENA_PUSH(arena, attempt.shares, share_count) =
                share_of(points, (int64_t)i, 1, (int64_t)heats);
        }
        before += group->weight;
    }
    return attempt;
}

static bool run_attempt(Course *course, const Step *step, Attempt *attempt, GError **error) {
    bool is_complete = true;
    for (size_t i = 0; i < attempt->count; i++) {
        Heat *heat = &attempt->heats[i];
        bool is_moot = course->has_failure && course->contest->options->stop_at_failure;
        if (!is_moot && !contest_run(course->contest, heat, attempt->lent, error)) {
            return false;
        }
        attempt->score += heat->passed ? attempt->shares[i] : 0;
        is_complete &= heat->passed;
        course->has_failure |= !heat->passed;
    }
    /* A share may round to nothing, but an incomplete step never has full marks. */
    attempt->score = is_complete ? attempt->score : MAX(0, MIN(attempt->score, step->points - 1));
    return true;
}

static bool run_step(Course *course, size_t index, GError **error);

/* Whether it failed a group of one of its own steps, which are run now if they have not been. */
static bool find_whether_lost(Course *course, const Function *function, bool *lost,
                              GError **error) {
    for (size_t s = 0; s < course->assignment->step_count && !*lost; s++) {
        if (step_calls(&course->assignment->steps[s], function) && !run_step(course, s, error)) {
            return false;
        }
        const Attempt *attempt = &course->attempts[s];
        for (size_t i = 0; i < attempt->count; i++) {
            *lost |= !attempt->heats[i].passed && group_calls(attempt->heats[i].group, function);
        }
    }
    return true;
}

static const char **choose_loans(Course *course, const Step *step, GError **error) {
    const char **lent = ARENA_NEW(course->contest->toolchain.arena, const char *,
                                  course->assignment->function_count + 1);
    size_t count = 0;
    for (const Loan *loan = step->loans; loan < step->loans + step->loan_count; loan++) {
        bool lost = false;
        for (size_t i = 0; i < loan->count; i++) {
            if (!find_whether_lost(course, loan->functions[i], &lost, error)) {
                return NULL;
            }
        }
        for (size_t i = 0; lost && i < loan->count; i++) {
            if (!g_strv_contains(lent, loan->functions[i]->name)) {
                lent[count++] = loan->functions[i]->name;
            }
        }
    }
    return lent;
}

static bool may_borrow(const Course *course) {
    const Contest *contest = course->contest;
    return !contest->options->stop_at_failure && contest->programs[SANITIZED].image.size > 0 &&
           contest->prepared->artifacts->support[SANITIZED].lendable.size > 0;
}

/* Does nothing for a step that has been run, or is being run. */
static bool run_step(Course *course, size_t index, GError **error) {
    const Step *step = &course->assignment->steps[index];
    Attempt *own = &course->attempts[index];
    if (own->heats != NULL) {
        return true;
    }
    *own = course->plans[index];
    if (!run_attempt(course, step, own, error)) {
        return false;
    }
    const char **lent = own->score < step->points && may_borrow(course)
                            ? choose_loans(course, step, error)
                            : own->lent;
    if (lent == NULL || *lent == NULL) {
        return lent != NULL;
    }
    Attempt helped = plan_attempt(course, step, lent);
    bool ran = run_attempt(course, step, &helped, error);
    *own = helped.score > own->score ? helped : *own;
    return ran;
}

static void plan_steps(Course *course) {
    static const char *nothing[] = {NULL};
    Heat **heats = NULL;
    size_t count = 0;
    for (size_t s = 0; s < course->assignment->step_count; s++) {
        const Step *step = &course->assignment->steps[s];
        course->plans[s] = plan_attempt(course, step, nothing);
        for (size_t i = 0;
             i < course->plans[s].count && step_is_asked_for(course->contest->options, step); i++) {
            *ARENA_PUSH(course->contest->toolchain.arena, heats, count) =
                &course->plans[s].heats[i];
        }
    }
    contest_expect(course->contest, heats, count);
}

Attempt *steps_run(Contest *contest, GError **error) {
    const Assignment *assignment = contest->prepared->assignment;
    Arena *arena = contest->toolchain.arena;
    Course course = {contest, assignment, ARENA_NEW(arena, Attempt, assignment->step_count),
                     ARENA_NEW(arena, Attempt, assignment->step_count), false};
    plan_steps(&course);
    for (size_t s = 0; s < assignment->step_count; s++) {
        if (step_is_asked_for(contest->options, &assignment->steps[s]) &&
            !run_step(&course, s, error)) {
            return NULL;
        }
    }
    return course.attempts;
}
