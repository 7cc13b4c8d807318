/* Classroom 50's result.json (docs/ci.md). Its scores are whole numbers from 0 to their maximum,
 * and the total is the sum of the tests'. No test can take points off or add a bonus, so the first
 * test carries the whole mark, in hundredths of a point, and the others only describe it. */
#include "base/text.h"
#include "render/phrases.h"
#include "report/plain.h"
#include "report/report.h"
#include "result/json.h"

/* The platform keeps every result of every student in one file. */
enum { OVERVIEW_LIMIT = 5 * 1000, DETAILS_LIMIT = 20 * 1000 };

/* The runner replaces it with the time of the commit. */
#define NO_TIME "1970-01-01T00:00:00Z"

static json_t *test_of(const char *name, bool passed, Points score, Points max_score,
                       const char *output) {
    return json_pack("{ss sb sI sI ss}", "test-name", name, "passed", passed, "score",
                     (json_int_t)score, "max-score", (json_int_t)max_score, "output", output);
}

/* Any failed test marks the commit as failed, so a missed bonus goes to `remarks` instead. */
static void add_steps(Arena *arena, json_t *tests, GString *remarks, const Result *result) {
    ScoreRows rows = plain_rows(arena, result, DETAILS_LIMIT);
    for (size_t i = 0; i < result->step_count; i++) {
        const StepResult *step = &result->steps[i];
        const ScoreRow *row = &rows.items[i];
        const char *name =
            arena_printf(arena, "%s%s: %s", step->title, step->bonus ? " (bonus)" : "",
                         phrase_score(arena, step->score, step->max_score));
        if (step->bonus && !row->passed) {
            g_string_append_printf(remarks, "\n\n%s\n\n%s", name, row->detail);
        } else {
            json_array_append_new(tests, test_of(name, row->passed, 0, 0, row->detail));
        }
    }
}

static json_t *tests_of(Arena *arena, const Result *result, Points score, Points max_score) {
    json_t *tests = json_array();
    g_autoptr(GString) remarks =
        g_string_new(plain_clip(arena, plain_overview(arena, result), OVERVIEW_LIMIT));
    add_steps(arena, tests, remarks, result);
    for (size_t i = 0; i < result->penalty_count; i++) {
        const Penalty *penalty = &result->penalties[i];
        json_array_append_new(
            tests, test_of(phrase_penalty(arena, penalty), false, 0, 0, penalty->reason));
    }
    bool is_graded = result->status == RESULT_GRADED;
    const char *units = !is_graded              ? ""
                        : score < result->score ? ". Recorded in hundredths, up to the maximum."
                                                : ". Recorded in hundredths.";
    const char *name = arena_printf(arena, "%s%s", phrase_headline(arena, result), units);
    json_array_insert_new(
        tests, 0, test_of(name, is_graded && score == max_score, score, max_score, remarks->str));
    return tests;
}

/* The platform's runner sets these variables, and refuses a result that names another classroom. */
static void add_identity(Arena *arena, json_t *json) {
    static const struct {
        const char *key, *variable, *elsewhere;
    } FIELDS[] = {
        {"classroom", "CLASSROOM", "unknown"},
        {"assignment", "ASSIGNMENT", "unknown"},
        {"assignment_type", "ASSIGNMENT_TYPE", "individual"},
        {"owner", "OWNER", "unknown"},
        {"submission", "SUBMISSION_TAG", "submit/unknown"},
        {"commit", "COMMIT_URL", "unknown"},
        {"release", "RELEASE_URL", "unknown"},
        {"review", "REVIEW_URL", "unknown"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(FIELDS); i++) {
        const char *value = g_getenv(FIELDS[i].variable);
        value = value != NULL && *value != '\0' ? value : FIELDS[i].elsewhere;
        json_object_set_new(json, FIELDS[i].key,
                            json_string(text_printable(arena, bytes_of(value))));
    }
}

/* A fault is 0 of 0, which is how the platform itself records that there is no mark. */
void write_classroom50(GString *out, const Result *result,
                       const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    Points max_score = result->status == RESULT_UNGRADED ? 0 : result->max_score;
    Points score = MIN(result->score, max_score);
    json_auto_t *json =
        json_pack("{ss ss sI sI so}", "schema", "classroom50/result/v1", "datetime", NO_TIME,
                  "score", (json_int_t)score, "max-score", (json_int_t)max_score, "tests",
                  tests_of(arena, result, score, max_score));
    add_identity(arena, json);
    json_append(out, json);
}
