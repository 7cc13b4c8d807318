/* JUnit XML as GitLab and Jenkins read it: a suite for the mark, then one for each step with a case
 * for each group. A failed bonus group is "skipped", and a grader fault is an "error". */
#include "report/plain.h"
#include "report/report.h"

/* GitLab takes 30 MB, and escaping makes a text up to six times as long. */
enum { OVERVIEW_LIMIT = 100 * 1000, DETAILS_LIMIT = 4 * 1000 * 1000 };

typedef enum { PASSED, FAILURE, ERROR, SKIPPED, OUTCOME_COUNT } JunitOutcome;

typedef struct {
    const char *name;
    JunitOutcome outcome;
    const char *message, *detail;
} TestCase;

typedef struct {
    const char *name;
    Points score, max_score;
    TestCase *cases;
    size_t count;
} Suite;

#define append_xml(out, ...) append_owned(out, g_markup_printf_escaped(__VA_ARGS__))
static void append_owned(GString *out, char *text) {
    g_string_append(out, text);
    g_free(text);
}

static void write_case(GString *out, const Suite *suite, const TestCase *test) {
    static const char *const ELEMENTS[] = {
        [FAILURE] = "failure", [ERROR] = "error", [SKIPPED] = "skipped"};
    append_xml(out, "    <testcase classname=\"%s\" name=\"%s\" time=\"0\">", suite->name,
               test->name);
    if (test->outcome != PASSED) {
        append_xml(out, "<%s message=\"%s\">%s</%s>", ELEMENTS[test->outcome], test->message,
                   test->detail, ELEMENTS[test->outcome]);
    } else if (*test->detail != '\0') {
        append_xml(out, "<system-out>%s</system-out>", test->detail);
    }
    g_string_append(out, "</testcase>\n");
}

static void write_suite(GString *out, const Suite *suite, bool has_score) {
    size_t counts[OUTCOME_COUNT] = {0};
    for (size_t i = 0; i < suite->count; i++) {
        counts[suite->cases[i].outcome]++;
    }
    append_xml(out,
               "  <testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" "
               "skipped=\"%zu\" time=\"0\">\n",
               suite->name, suite->count, counts[FAILURE], counts[ERROR], counts[SKIPPED]);
    if (has_score) {
        append_xml(out,
                   "    <properties><property name=\"score\" value=\"%s\"/>"
                   "<property name=\"max_score\" value=\"%s\"/></properties>\n",
                   points_text(suite->score).text, points_text(suite->max_score).text);
    }
    for (size_t i = 0; i < suite->count; i++) {
        write_case(out, suite, &suite->cases[i]);
    }
    g_string_append(out, "  </testsuite>\n");
}

static void write_mark(GString *out, Arena *arena, const Result *result, const char *name) {
    TestCase test = {"mark", PASSED, "",
                     plain_clip(arena, plain_overview(arena, result), OVERVIEW_LIMIT)};
    if (result->status == RESULT_UNGRADED) {
        test.outcome = ERROR;
        test.message = "the grader failed";
    } else if (result->status == RESULT_MISSING || result->penalty_count > 0) {
        test.outcome = FAILURE;
        test.message = result->status == RESULT_MISSING ? "nothing to grade" : "penalties";
    }
    write_suite(out, &(Suite){name, result->score, result->max_score, &test, 1},
                result->status == RESULT_GRADED);
}

static void write_step(GString *out, Arena *arena, const StepResult *step, const char *name,
                       size_t budget) {
    Suite suite = {name, step->score, step->bonus ? 0 : step->max_score,
                   ARENA_NEW(arena, TestCase, step->group_count), step->group_count};
    for (size_t i = 0; i < suite.count; i++) {
        const GroupResult *group = &step->groups[i];
        TestCase *test = &suite.cases[i];
        /* Hidden groups share a name, and GitLab keeps only the first case of a name. */
        test->name = arena_printf(arena, "%zu. %s", i + 1, group->name);
        test->detail = plain_clip(arena, plain_group(arena, group), budget / suite.count);
        if (group->failure != NULL) {
            test->outcome = step->bonus ? SKIPPED : FAILURE;
            test->message = arena_printf(arena, "%s%s", step->bonus ? "bonus not earned: " : "",
                                         verdict_title(group->failure->verdict));
        }
    }
    write_suite(out, &suite, true);
}

void write_junit(GString *out, const Result *result, const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    const char *name = *result->assignment != '\0' ? result->assignment : "cgrade";
    append_xml(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"%s\">\n", name);
    write_mark(out, arena, result, name);
    for (size_t i = 0; i < result->step_count; i++) {
        const StepResult *step = &result->steps[i];
        write_step(out, arena, step, arena_printf(arena, "%s.%s", name, step->id),
                   DETAILS_LIMIT / result->step_count);
    }
    g_string_append(out, "</testsuites>\n");
}
