/* Classroom 50's result.json (docs/ci.md). Its scores are whole numbers from 0 to their maximum,
 * and the total is the sum of the tests'. No test can take points off or add a bonus, so the first
 * test carries the whole mark, in hundredths of a point, and the others only describe it. */
#include "base/text.h"
#include "render/phrases.h"
#include "report/report.h"
#include "result/json.h"

static void add_test(json_t *tests, const char *name, bool passed, Points score, Points max_score) {
    json_array_append_new(tests,
                          json_pack("{ss sb sI sI}", "test-name", name, "passed", passed, "score",
                                    (json_int_t)score, "max-score", (json_int_t)max_score));
}

/* Any failed test marks the commit as failed, so a missed bonus is left out. */
static void add_steps(Arena *arena, json_t *tests, const Result *result) {
    for (size_t i = 0; i < result->step_count; i++) {
        const StepResult *step = &result->steps[i];
        bool passed = step_standing(step) == STANDING_FULL;
        if (passed || !step->bonus) {
            add_test(tests,
                     arena_printf(arena, "%s%s: %s", step->title, step->bonus ? " (bonus)" : "",
                                  phrase_score(arena, step->score, step->max_score)),
                     passed, 0, 0);
        }
    }
}

static json_t *tests_of(Arena *arena, const Result *result, Points score, Points max_score) {
    json_t *tests = json_array();
    bool is_graded = result->status == RESULT_GRADED;
    const char *remark = !is_graded              ? result->cause
                         : score < result->score ? "Recorded in hundredths, up to the maximum."
                                                 : "Recorded in hundredths.";
    add_test(tests, arena_printf(arena, "%s. %s", phrase_headline(arena, result), remark),
             is_graded && score == max_score, score, max_score);
    add_steps(arena, tests, result);
    for (size_t i = 0; i < result->penalty_count; i++) {
        const Penalty *penalty = &result->penalties[i];
        add_test(tests,
                 arena_printf(arena, "%s %s", phrase_penalty(arena, penalty), penalty->reason),
                 false, 0, 0);
    }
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
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    Points max_score = result->status == RESULT_UNGRADED ? 0 : result->max_score;
    Points score = MIN(result->score, max_score);
    json_auto_t *json =
        json_pack("{ss ss sI sI so}", "schema", "classroom50/result/v1", "datetime", time, "score",
                  (json_int_t)score, "max-score", (json_int_t)max_score, "tests",
                  tests_of(arena, result, score, max_score));
    add_identity(arena, json);
    json_append(out, json);
}
