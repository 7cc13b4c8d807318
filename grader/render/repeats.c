#include "render/repeats.h"

static bool same(const char *a, const char *b) {
    return g_strcmp0(a, b) == 0;
}

bool diagnostics_equal(const Diagnostic *a, const Diagnostic *b) {
    return a->is_error == b->is_error && same(a->message, b->message) &&
           is_same_line(&a->where, &b->where) && a->where.column == b->where.column;
}

static bool same_diagnostics(const Failure *a, const Failure *b) {
    bool equal = a->diagnostic_count == b->diagnostic_count;
    for (size_t i = 0; equal && i < a->diagnostic_count; i++) {
        equal = diagnostics_equal(&a->diagnostics[i], &b->diagnostics[i]);
    }
    return equal;
}

static bool same_call(const Failure *a, const Failure *b) {
    bool equal = a->call != NULL && same(a->call, b->call) && a->input_count == b->input_count &&
                 same(a->actual.text, b->actual.text);
    for (size_t i = 0; equal && i < a->input_count; i++) {
        equal = same(a->inputs[i].text, b->inputs[i].text);
    }
    return equal;
}

static bool same_cause(const Failure *a, const Failure *b) {
    if (a->verdict != b->verdict || a->summary == NULL || b->summary == NULL) {
        return false;
    }
    if (a->verdict == VERDICT_BROKEN_RULE) {
        return same(a->summary, b->summary);
    }
    /* The line of a wrong answer is only where to look, unless a cause was found there. */
    bool is_answer = a->verdict == VERDICT_WRONG_RESULT || a->verdict == VERDICT_WRONG_OUTPUT;
    bool is_faulty_line = !is_answer || (a->cause != NULL && same(a->cause, b->cause));
    if (is_faulty_line && a->trace_count > 0 && b->trace_count > 0) {
        return is_same_line(a->trace, b->trace);
    }
    if (a->verdict == VERDICT_CHANGED_INPUT) {
        return same(a->summary, b->summary);
    }
    bool was_never_called = a->call == NULL && b->call == NULL;
    bool cannot_run = a->verdict == VERDICT_MISSING_FUNCTION || a->verdict == VERDICT_BUILD_ERROR;
    return same(a->summary, b->summary) &&
           (was_never_called || cannot_run ? same_diagnostics(a, b) : same_call(a, b));
}

GroupRef first_with_same_cause(const Result *result, const GroupResult *group) {
    for (size_t s = 0; s < result->step_count; s++) {
        const StepResult *step = &result->steps[s];
        for (size_t g = 0; g < step->group_count; g++) {
            const GroupResult *earlier = &step->groups[g];
            if (earlier == group) {
                return (GroupRef){0};
            }
            if (earlier->failure != NULL && same_cause(earlier->failure, group->failure)) {
                return (GroupRef){step, earlier};
            }
        }
    }
    return (GroupRef){0};
}

bool advice_is_new(const Result *result, const GroupResult *group) {
    for (size_t s = 0; group->advice != NULL && s < result->step_count; s++) {
        const StepResult *step = &result->steps[s];
        for (size_t g = 0; g < step->group_count; g++) {
            if (same(step->groups[g].advice, group->advice)) {
                return &step->groups[g] == group;
            }
        }
    }
    return false;
}

const char *hint_if_new(const StepResult *step, const GroupResult *group) {
    for (const GroupResult *earlier = step->groups; earlier < group; earlier++) {
        if (earlier->failure != NULL && same(earlier->failure->hint, group->failure->hint)) {
            return NULL;
        }
    }
    return group->failure->hint;
}

static bool quotes(const char *text, const char *line) {
    g_autofree char *opened = g_strchomp(g_strconcat("\"", line, NULL));
    return line != NULL && strchr(line, '\n') == NULL && strstr(text, opened) != NULL;
}

bool difference_shows_both(const Failure *failure) {
    return failure->verdict == VERDICT_WRONG_OUTPUT && failure->difference != NULL &&
           quotes(failure->difference, failure->expected.text) &&
           quotes(failure->difference, failure->actual.text);
}
