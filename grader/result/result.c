#include "result/result.h"

#include "base/text.h"

static const struct {
    const char *id, *title;
} VERDICTS[] = {
    [VERDICT_WRONG_RESULT] = {"wrong_result", "wrong result"},
    [VERDICT_WRONG_OUTPUT] = {"wrong_output", "wrong output"},
    [VERDICT_CHANGED_INPUT] = {"changed_input", "changed its input"},
    [VERDICT_MISSING_FUNCTION] = {"missing_function", "missing function"},
    [VERDICT_BUILD_ERROR] = {"build_error", "does not build"},
    [VERDICT_CRASH] = {"crash", "crashed"},
    [VERDICT_MEMORY_ERROR] = {"memory_error", "memory error"},
    [VERDICT_UNDEFINED_BEHAVIOUR] = {"undefined_behaviour", "undefined behaviour"},
    [VERDICT_RUNAWAY_RECURSION] = {"runaway_recursion", "ran out of stack"},
    [VERDICT_LEAK] = {"leak", "memory leak"},
    [VERDICT_EXITED] = {"exited", "exited before returning"},
    [VERDICT_CPU_LIMIT] = {"cpu_limit", "ran for too long"},
    [VERDICT_WALL_LIMIT] = {"wall_limit", "waited for too long"},
    [VERDICT_MEMORY_LIMIT] = {"memory_limit", "used too much memory"},
    [VERDICT_OUTPUT_LIMIT] = {"output_limit", "printed too much"},
    [VERDICT_FILE_LIMIT] = {"file_limit", "wrote too much to files"},
    [VERDICT_PROCESS_LIMIT] = {"process_limit", "started too many processes"},
    [VERDICT_DEADLINE] = {"deadline", "too slow overall"},
    [VERDICT_GARBLED] = {"garbled", "disturbed the grader"},
    [VERDICT_WITHHELD] = {"withheld", "failed"},
    [VERDICT_BROKEN_RULE] = {"broken_rule", "breaks a rule"},
};

_Static_assert(G_N_ELEMENTS(VERDICTS) == VERDICT_COUNT, "each verdict needs a row");

const char *verdict_id(Verdict verdict) {
    return VERDICTS[verdict].id;
}

const char *verdict_title(Verdict verdict) {
    return VERDICTS[verdict].title;
}

const char *result_status_id(ResultStatus status) {
    static const char *const IDS[RESULT_STATUS_COUNT] = {
        [RESULT_GRADED] = "graded", [RESULT_MISSING] = "missing", [RESULT_UNGRADED] = "ungraded"};
    return IDS[status];
}

Points review_points(const Review *review) {
    Points sum = 0;
    for (size_t i = 0; review != NULL && i < review->mark_count; i++) {
        sum += review->marks[i].points;
    }
    return sum;
}

const Source *result_source(const Result *result, const char *name) {
    for (size_t i = 0; i < result->source_count; i++) {
        if (g_strcmp0(result->sources[i].name, name) == 0) {
            return &result->sources[i];
        }
    }
    return NULL;
}

Result *result_new(void) {
    Arena *arena = arena_new();
    Result *result = ARENA_NEW(arena, Result, 1);
    *result = (Result){arena, .assignment = "", .title = ""};
    return result;
}

void result_free(Result *result) {
    if (result != NULL) {
        arena_free(result->arena);
    }
}

void result_set_status(Result *result, ResultStatus status, const char *cause) {
    result->status = status;
    result->cause = text_printable(result->arena, bytes_of(cause));
    result->score = 0;
    result->cases = result->step_count = result->penalty_count = 0;
}

void result_add_note(Result *result, const char *text, bool needs_human) {
    *ARENA_PUSH(result->arena, result->notes, result->note_count) =
        (Note){text_printable(result->arena, bytes_of(text)), needs_human};
}

static void redact_group(Result *result, GroupResult *group) {
    bool is_hidden = group->feedback == FEEDBACK_HIDDEN;
    group->advice = NULL;
    if (is_hidden) {
        group->name = "hidden cases";
    }
    if (group->failure == NULL) {
        return;
    }
    /* A student's program could choose which case to fail, and so leak a hidden input through the
     * case number. The counts of cases are therefore removed too. */
    result->cases -= MIN(group->cases, result->cases);
    group->cases = group->failed_case_count = 0;
    *group->failure = is_hidden ? (Failure){.verdict = VERDICT_WITHHELD}
                                : (Failure){.verdict = group->failure->verdict};
}

void result_redact(Result *result) {
    for (size_t s = 0; s < result->step_count; s++) {
        result->steps[s].fix = result->steps[s].shown_fix;
        result->steps[s].fix_count = result->steps[s].shown_fix_count;
        for (size_t g = 0; g < result->steps[s].group_count; g++) {
            if (result->steps[s].groups[g].feedback != FEEDBACK_FULL) {
                redact_group(result, &result->steps[s].groups[g]);
            }
        }
    }
}
