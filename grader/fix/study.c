#include "fix/study.h"

#include "cause/segments.h"

enum {
    MOST_SINGLE_CASES = 100,
    FAILURES_PER_SWEEP = 2,
    MOST_ROUNDS = 5000000,
    LATER_ROUNDS = 300000
};

typedef struct {
    Screening *screening;
    Arena *arena;
    Study *study;
    bool has_passed; /* the group, in the ordinary grader */
} Studying;

/* The two outputs, in the screening's arena. False unless standard output is what is wrong. */
static bool read_outputs(const Screening *screening, const Group *group, const Outcome *outcome,
                         Bytes *expected, Bytes *actual) {
    Arena *arena = screening->judge.arena;
    if (outcome->kind != OUTCOME_MISMATCH || outcome->mismatch.part != PART_STDOUT) {
        return false;
    }
    Case test = prepared_case(screening->task->prepared, group, outcome->index, arena);
    Bytes bytes = outcome->reply;
    Reply reply;
    if (test.call_count > 1 || test.comparison.text == TEXT_PATTERN ||
        !reply_read(arena, &test, &bytes, &reply)) {
        return false;
    }
    *expected = value_bytes(&test.calls->answers[0][PART_STDOUT]);
    *actual = value_bytes(&reply_parts(&reply, 0)[PART_STDOUT]);
    return true;
}

size_t study_gain(const Study *study, const Screening *screening, const Outcome *outcome) {
    Bytes expected;
    Bytes actual;
    size_t before = first_difference(study->expected, study->actual).expected;
    size_t now = read_outputs(screening, study->target.group, outcome, &expected, &actual)
                     ? first_difference(expected, actual).expected
                     : 0;
    return now > before ? now - before : 0;
}

static void set_target(const Studying *work, Probe probe, const Outcome *outcome) {
    Study *study = work->study;
    study->target = probe;
    study->trail = memcpy(ARENA_NEW(work->arena, Trail, 1), outcome->stop.trail, sizeof(Trail));
    study->was_stopped = outcome->kind == OUTCOME_STOPPED;
    study->is_endless = outcome->stop.state.fault.kind == FAULT_PAUSED;
    if (read_outputs(work->screening, probe.group, outcome, &study->expected, &study->actual)) {
        study->expected = arena_bytes(work->arena, study->expected);
        study->actual = arena_bytes(work->arena, study->actual);
    }
}

static void add_probe(const Studying *work, Probe probe, const Outcome *outcome) {
    Study *study = work->study;
    probe.rounds =
        outcome != NULL && outcome->kind != OUTCOME_STOPPED ? outcome->stop.most_rounds : 0;
    study->most_rounds = MAX(study->most_rounds, probe.rounds);
    *ARENA_PUSH(work->arena, study->probes, study->probe_count) = probe;
    if (outcome == NULL || outcome->stop.trail == NULL) {
        return;
    }
    bool has_passed = probe.state == PROBE_PASSED;
    *(has_passed ? &study->passed : &study->failed) += 1;
    for (size_t i = 0; i < study->statements.count; i++) {
        (has_passed ? study->ran_in_passed : study->ran_in_failed)[i] +=
            outcome->stop.trail->runs[i] > 0;
    }

    if (!has_passed && study->trail == NULL) {
        set_target(work, probe, outcome);
    }
}

static Outcome run_range(const Studying *work, const Group *group, size_t first, size_t last) {
    return screening_run(
        work->screening, group,
        (Batch){.first = first,
                .last = last,
                .is_inspected = true,
                .keeps_output = true,
                .round_limit = work->study->is_endless ? LATER_ROUNDS : MOST_ROUNDS});
}

/* A group with its own time limit may need more than screening allows even of right code. It is
 * left to the proof, unless it has the only failure to study. */
static bool is_too_large(const Studying *work, const Group *group, const Outcome *outcome) {
    return limits_have_own_time(&group->limits) &&
           (outcome->stop.state.fault.kind == FAULT_PAUSED ||
            stop_is_timeout(outcome->stop.kind)) &&
           (work->has_passed || work->study->trail != NULL);
}

/* A sweep's process goes on past a wrong answer, so both sides of a failure are run again. */
static size_t study_range(const Studying *work, const Group *group, size_t first, size_t last) {
    Outcome outcome = run_range(work, group, first, last);
    if (is_too_large(work, group, &outcome)) {
        return last;
    }
    size_t end = outcome.kind == OUTCOME_PASSED ? last : outcome.index;
    if (end > first) {
        outcome = end < last ? run_range(work, group, first, end) : outcome;
        add_probe(work, (Probe){group, first, end, .state = PROBE_PASSED}, &outcome);
    }
    if (end == last) {
        return last;
    }
    outcome = last - first > 1 ? run_range(work, group, end, end + 1) : outcome;
    /* If it passes alone, something carries over from the cases before it. */
    size_t start = outcome.kind == OUTCOME_PASSED ? first : end;
    add_probe(work, (Probe){group, start, end + 1, .state = PROBE_FAILED}, &outcome);
    return end + 1;
}

static void study_group(const Studying *work, const GroupPlan *plan) {
    bool is_single =
        group_runs_each_alone(plan->group) && plan->last - plan->first <= MOST_SINGLE_CASES;
    size_t next = plan->first;
    for (size_t tries = 0; next < plan->last && (is_single || tries < FAILURES_PER_SWEEP);
         tries++) {
        next = study_range(work, plan->group, next, is_single ? next + 1 : plan->last);
    }
    if (next < plan->last) {
        add_probe(work, (Probe){plan->group, next, plan->last, .state = PROBE_UNTRIED}, NULL);
    }
}

bool study_run(Screening *screening, Arena *arena, const GradedStep *step, const Files *sources,
               Study *study) {
    *study =
        (Study){functions_read(arena, sources), .expected = bytes_of(""), .actual = bytes_of("")};
    study->statements = statements_read(study->functions);
    study->ran_in_passed = ARENA_NEW(arena, size_t, study->statements.count);
    study->ran_in_failed = ARENA_NEW(arena, size_t, study->statements.count);
    if (!screening_load_inspected(screening, study->functions, &study->statements)) {
        return false;
    }
    for (size_t g = 0; g < step->plan.count; g++) {
        const GroupPlan *plan = &step->plan.groups[g];
        if (task_sees(screening->task, &step->result->groups[g]) &&
            screening_serves(screening, plan->group)) {
            bool has_passed = step->result->groups[g].failure == NULL;
            study_group(&(Studying){screening, arena, study, has_passed}, plan);
        }
    }
    return true;
}
