/* TAP 13: a test for each group and each penalty. A failed bonus group is a TODO, and a grader
 * fault bails out. All other text goes in comments, so that a student's output cannot pass for a
 * test line. */
#include "report/plain.h"
#include "report/report.h"

static void write_comment(GString *out, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_string_append_printf(out, "#%s%s\n", **line != '\0' ? " " : "", *line);
    }
}

static void write_test(GString *out, size_t number, bool passed, const char *name, bool is_bonus) {
    g_string_append_printf(out, "%sok %zu - ", passed ? "" : "not ", number);
    for (; *name != '\0'; name++) {
        if (*name == '#' || *name == '\\') {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *name == '\n' ? ' ' : *name);
    }
    g_string_append(out, is_bonus && !passed ? " # TODO bonus\n" : "\n");
}

/* Returns the number of tests that it wrote. */
static size_t write_tests(GString *out, Arena *arena, const Result *result) {
    size_t count = 0;
    for (size_t s = 0; s < result->step_count; s++) {
        const StepResult *step = &result->steps[s];
        for (size_t g = 0; g < step->group_count; g++) {
            const GroupResult *group = &step->groups[g];
            write_test(out, ++count, group->failure == NULL,
                       arena_printf(arena, "%s: %s", step->id, group->name), step->bonus);
            write_comment(out, plain_group(arena, group));
        }
    }
    for (size_t i = 0; i < result->penalty_count; i++) {
        write_test(out, ++count, false,
                   arena_printf(arena, "penalty: %s", result->penalties[i].reason), false);
    }
    if (result->status == RESULT_MISSING) {
        write_test(out, ++count, false, "something was handed in", false);
    }
    return count;
}

void write_tap(GString *out, const Result *result, const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    g_string_append(out, "TAP version 13\n");
    size_t count = write_tests(out, arena, result);
    write_comment(out, plain_overview(arena, result));
    if (result->status == RESULT_UNGRADED) {
        g_string_append(out, "Bail out! The grader failed; the submission is ungraded.\n");
    } else {
        g_string_append_printf(out, "1..%zu\n", count);
    }
}
