#include "judge/unwritten.h"

#include "execute/stop.h"
#include "judge/time_limits.h"

/* The plain build is the faster one. So a call that takes this much longer than it did in the
 * sanitized build, and at least this many seconds, has been led astray by the fill. */
static const double MARGIN = 10, SHORTEST_LIMIT = 0.25, SHORTEST_BLAMING_LIMIT = 0.03;

static bool function_may_read(Grading *grading, const Function *function) {
    static const char *const ALLOCATORS[] = {"malloc", "realloc", "reallocarray", "aligned_alloc"};
    if (!g_hash_table_contains(grading->functions->by_name, function->name)) {
        return true; /* it is provided code or a suite, which may call anything */
    }
    GHashTable *reached = functions_reach(grading->functions, function->name);
    bool may = false;
    for (size_t i = 0; i < grading->unsets.count; i++) {
        may = may || g_hash_table_contains(reached, grading->unsets.items[i].function);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ALLOCATORS); i++) {
        may = may || g_hash_table_contains(reached, ALLOCATORS[i]);
    }
    return may;
}

/* A check may compare an output that the reference leaves unwritten, so it must see the garbage. */
static bool has_varied_outputs(const Group *group) {
    bool has = false;
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (const Call *call = test->calls; call < test->calls + test->call_count; call++) {
            for (size_t i = 0; i < call->function->param_count; i++) {
                const Param *param = &call->function->params[i];
                has |= param->mode == PARAM_OUT && is_varied_output(param->type);
            }
        }
        if (test->check != NULL) {
            return false;
        }
    }
    return has;
}

bool unwritten_may_be_read(Grading *grading, const Group *group, const char *const *borrowed) {
    const Assignment *assignment = grading->prepared->assignment;
    bool may = group->kind == GROUP_CMOCKA;
    /* A borrowed function may call any of the student's. */
    for (size_t i = 0; i < assignment->function_count && !may; i++) {
        const Function *function = assignment->functions[i];
        bool is_own = g_hash_table_contains(grading->functions->by_name, function->name);
        may = (group_calls(group, function) || (*borrowed != NULL && is_own)) &&
              function_may_read(grading, function);
    }
    return may;
}

static bool may_read(Grading *grading, const GroupRun *run) {
    FaultKind fault = run->outcome.stop.state.fault.kind;
    return run->outcome.judged > 0 && run->outcome.stop.kind != STOP_ALLOWANCE &&
           fault != FAULT_MISSING && fault != FAULT_LOAD &&
           unwritten_may_be_read(grading, run->plan->group, run->borrowed);
}

/* The run once more, in the plain build. */
static bool make_plain(Grading *grading, const GroupRun *run, double limit, GroupRun *plain,
                       GError **error) {
    *plain = (GroupRun){run->plan, run->borrowed, .batch = run->batch};
    time_limits_set(grading, plain);
    plain->batch.cpu = MIN(plain->batch.cpu, limit);
    plain->batch.wall = MIN(plain->batch.wall, limit);
    plain->batch.fills.is_on = true;
    plain->build = grading_build(grading, PLAIN, run->plan->group, run->borrowed, error);
    return plain->build != NULL;
}

static bool run_filled(const Grading *grading, const GroupRun *plain, Fill fill, GroupRun *run,
                       GError **error) {
    *run = *plain;
    run->batch.fills.usual = (uint8_t)fill;
    return run_cases(grading, run, error);
}

static bool is_same_outcome(const GroupRun *a, const GroupRun *b) {
    const Outcome *left = &a->outcome;
    const Outcome *right = &b->outcome;
    return left->kind == right->kind &&
           (left->kind == OUTCOME_PASSED ||
            (left->index == right->index && bytes_equal(left->reply, right->reply) &&
             (left->kind != OUTCOME_STOPPED || left->stop.kind == right->stop.kind)));
}

/* Given the kinds of memory that the fills so far have met. With nothing but arrays and blocks,
 * zero and one large number are enough, as the sanitized build had negative garbage in them. */
static bool is_needed(Fill fill, uint32_t filled) {
    return fill == FILL_ZERO || (filled != 0 && (fill == FILL_A || filled != 1U << MEMORY_BYTES));
}

/* The quick way to clear right code: no fill changes a byte of its replies. */
static bool find_whether_steady(Grading *grading, const GroupRun *plain, const Records *replies,
                                bool *is_steady, GError **error) {
    Batch batch = plain->batch;
    uint32_t filled = 0;
    *is_steady = true;
    for (Fill fill = FILL_ZERO; fill < FILL_COUNT && is_needed(fill, filled) && *is_steady;
         fill++) {
        Stop stop;
        batch.fills.usual = (uint8_t)fill;
        if (!repeat_cases(&grading->judge, plain->plan->group, plain->build->runner, batch, replies,
                          &stop, error)) {
            return false;
        }
        *is_steady = stop.kind == STOP_FINISHED || stop.kind == STOP_ALLOWANCE;
        grading->spent_on_fills += stop.spent;
        filled |= stop.filled;
    }
    return true;
}

/* Tries the other fills until one has another outcome than `zero`. If none has, `other` is a copy
 * of `zero`. */
static bool find_other_outcome(const Grading *grading, const GroupRun *zero, GroupRun *other,
                               GError **error) {
    static const Fill OTHERS[] = {FILL_A, FILL_B, FILL_C, FILL_D, FILL_GARBAGE};
    for (size_t i = 0; i < G_N_ELEMENTS(OTHERS) && zero->outcome.stop.filled != 0; i++) {
        if (!run_filled(grading, zero, OTHERS[i], other, error)) {
            return false;
        }
        if (other->outcome.stop.kind != STOP_ALLOWANCE && !is_same_outcome(zero, other)) {
            return true;
        }
    }
    *other = *zero;
    return true;
}

static const GroupRun *kept(const Grading *grading, const GroupRun *run) {
    GroupRun *copy = ARENA_NEW(grading->toolchain.arena, GroupRun, 1);
    *copy = *run;
    return copy;
}

/* For a group that passed in the sanitized build. These runs take nothing from the student's
 * deadline. They have one of their own, and the cases that it leaves no time for keep their pass.
 */
static bool decide_pass(Grading *grading, GroupRun *run, PolicyKind policy, bool has_outputs,
                        GError **error) {
    const Stop *stop = &run->outcome.stop;
    GroupRun zero;
    GroupRun other;
    double limit = MAX(SHORTEST_LIMIT, MARGIN * stop->slowest);
    if (!make_plain(grading, run, limit, &zero, error)) {
        return false;
    }
    /* A group's tight limit has been met already, and the fills take time of their own. */
    if (limits_have_own_time(zero.batch.limits)) {
        zero.batch.cpu = zero.batch.wall = limit;
    }
    zero.batch.allowance =
        (grading->prepared->assignment->limits.deadline - grading->spent_on_fills) /
        (2 * FILL_COUNT);
    zero.batch.fills.has_outputs = has_outputs;
    bool is_steady = zero.build->image.size == 0;
    if (!is_steady &&
        !find_whether_steady(grading, &zero, &run->outcome.replies, &is_steady, error)) {
        return false;
    }
    if (is_steady) {
        return true;
    }
    if (!run_filled(grading, &zero, FILL_ZERO, &zero, error) ||
        !find_other_outcome(grading, &zero, &other, error)) {
        return false;
    }
    if (is_same_outcome(&zero, &other) || zero.outcome.stop.kind == STOP_ALLOWANCE) {
        return true;
    }
    zero.is_by_luck = other.is_by_luck = true;
    if (!run_passed(&zero) || policy == POLICY_FAIL) {
        *run = run_passed(&zero) ? other : zero;
    } else {
        run->tolerated = kept(grading, &other);
    }
    return true;
}

/* For a group that failed in the sanitized build, where memory errors are tolerated. */
static bool decide_failure(Grading *grading, GroupRun *run, GError **error) {
    bool has_error = run_has_memory_error(run);
    /* Code that is merely slow must not meet a tight limit by losing the sanitizers. */
    double brief = limits_have_own_time(run->batch.limits)
                       ? MIN(SHORTEST_LIMIT, MIN(run->batch.cpu, run->batch.wall) / MARGIN)
                       : SHORTEST_LIMIT;
    double limit = stop_is_timeout(run->outcome.stop.kind) ? brief : G_MAXDOUBLE;
    GroupRun zero;
    if (!make_plain(grading, run, limit, &zero, error) ||
        !run_filled(grading, &zero, FILL_ZERO, &zero, error) ||
        (limit == G_MAXDOUBLE && !time_limits_record(grading, &zero, error))) {
        return false;
    }
    /* If it crashed without the sanitizers too, they have the better account of why. */
    bool is_news = run_passed(&zero) || (has_error && zero.outcome.kind != OUTCOME_STOPPED);
    if (is_news && (has_error || zero.outcome.stop.filled != 0)) {
        zero.tolerated = kept(grading, run);
        *run = zero;
    }
    return true;
}

bool unwritten_decide(Grading *grading, GroupRun *run, GError **error) {
    PolicyKind policy = grading->prepared->assignment->memory_errors.kind;
    if (run_passed(run)) {
        bool has_outputs = policy == POLICY_FAIL && has_varied_outputs(run->plan->group);
        return !(has_outputs || may_read(grading, run)) ||
               decide_pass(grading, run, policy, has_outputs, error);
    }
    return policy == POLICY_FAIL || !(run_has_memory_error(run) || may_read(grading, run)) ||
           decide_failure(grading, run, error);
}

/* `zero` and `other` differ. Looks for one piece of memory that makes a difference by itself. */
static bool find_culprit(const Grading *grading, const GroupRun *zero, const GroupRun *other,
                         Unwritten *culprit, GError **error) {
    const GroupRun *base = run_passed(other) ? other : zero;
    GroupRun mixed = *base;
    mixed.batch.fills.other = (base == zero ? other : zero)->batch.fills.usual;
    if (!run_cases(grading, &mixed, error)) {
        return false;
    }
    /* Code that gives another answer each time it runs would seem to depend on everything. */
    bool is_repeatable = is_same_outcome(base, &mixed);
    const Unwritten *slots = base->outcome.stop.state.unwritten;
    for (size_t i = 0; i < UNWRITTEN_SLOTS && is_repeatable && culprit->kind == UNWRITTEN_NONE;
         i++) {
        mixed.batch.fills.chosen = slots[i];
        if (slots[i].kind != UNWRITTEN_NONE && !run_cases(grading, &mixed, error)) {
            return false;
        }
        *culprit = is_same_outcome(base, &mixed) ? *culprit : slots[i];
    }
    return true;
}

bool unwritten_blame(Grading *grading, const GroupRun *run, Unwritten *culprit, const Build **build,
                     GError **error) {
    *culprit = (Unwritten){UNWRITTEN_NONE, 0};
    /* Without sanitizers an overrun reads its neighbours, which would then be blamed for it. */
    bool is_explained =
        run->tolerated != NULL || run->outcome.stop.was_cut_short ||
        run->outcome.kind == OUTCOME_LEAKED ||
        (run_has_memory_error(run) && stop_verdict(&run->outcome.stop) == VERDICT_MEMORY_ERROR);
    if (!run->is_by_luck && (is_explained || !may_read(grading, run))) {
        return true;
    }
    GroupRun alone = run_of_failing_case(run);
    GroupRun zero;
    GroupRun other;
    const Stop *stop = &run->outcome.stop;
    double limit =
        MAX(SHORTEST_BLAMING_LIMIT, stop_is_limit(stop->kind) ? 0 : MARGIN * stop->spent);
    if (!make_plain(grading, &alone, limit, &zero, error) ||
        !run_filled(grading, &zero, FILL_ZERO, &zero, error)) {
        return false;
    }
    *build = zero.build;
    /* With zeroes a real endless loop is still endless, and more tries would only cost time. */
    if (stop_is_timeout(zero.outcome.stop.kind) && !run->is_by_luck) {
        return true;
    }
    other = zero;
    if (run_passed(&zero) && !run_filled(grading, &zero, run->batch.fills.usual, &other, error)) {
        return false;
    }
    return (!is_same_outcome(&zero, &other) || find_other_outcome(grading, &zero, &other, error)) &&
           (is_same_outcome(&zero, &other) || find_culprit(grading, &zero, &other, culprit, error));
}
