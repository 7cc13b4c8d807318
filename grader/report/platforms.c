/* The results of the hosted graders: Gradescope, PrairieLearn and Autolab (docs/ci.md). */
#include "render/phrases.h"
#include "report/plain.h"
#include "report/report.h"

#include <jansson.h>
#include <stdlib.h>

/* PrairieLearn takes 1 MiB, and JSON makes a printable text up to twice as long. Autolab keeps
 * 1000 KiB. Gradescope states no limit. */
enum { OVERVIEW_LIMIT = 50 * 1000, DETAILS_LIMIT = 350 * 1000, AUTOLAB_LIMIT = 900 * 1000 };

static double number(Points points) {
    return (double)points / POINT;
}

static void write_and_release(GString *out, json_t *json) {
    char *text = json_dumps(json, JSON_INDENT(1) | JSON_REAL_PRECISION(15));
    g_string_append_printf(out, "%s\n", text);
    free(text);
    json_decref(json);
}

static const char *overview(Arena *arena, const Result *result) {
    return plain_clip(arena, plain_overview(arena, result), OVERVIEW_LIMIT);
}

static json_t *gradescope_tests(Arena *arena, const Result *result) {
    json_t *tests = json_array();
    ScoreRows rows = plain_rows(arena, result, DETAILS_LIMIT);
    if (result->status != RESULT_GRADED) {
        rows = (ScoreRows){ARENA_NEW(arena, ScoreRow, 1), 1};
        *rows.items = (ScoreRow){phrase_headline(arena, result), 0, result->max_score, false, ""};
    }
    for (const ScoreRow *row = rows.items; row < rows.items + rows.count; row++) {
        json_array_append_new(
            tests, json_pack("{ss sf sf ss ss}", "name", row->name, "score", number(row->score),
                             "max_score", number(row->max_score), "status",
                             row->passed ? "passed" : "failed", "output", row->detail));
    }
    return tests;
}

/* Gradescope needs a score even where there is no mark, so the text and `extra_data` say so. */
void write_gradescope(GString *out, const Result *result,
                      const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    write_and_release(out, json_pack("{sf ss ss ss ss ss s{ss} so}", "score", number(result->score),
                                     "output", overview(arena, result), "output_format", "text",
                                     "test_output_format", "text", "test_name_format", "text",
                                     "stdout_visibility", "hidden", "extra_data", "status",
                                     result_status_id(result->status), "tests",
                                     gradescope_tests(arena, result)));
}

static json_t *prairielearn_tests(Arena *arena, const Result *result) {
    json_t *tests = json_array();
    ScoreRows rows = plain_rows(arena, result, DETAILS_LIMIT);
    for (const ScoreRow *row = rows.items; row < rows.items + rows.count; row++) {
        json_array_append_new(tests, json_pack("{ss sf sf ss}", "name", row->name, "points",
                                               number(row->score), "max_points",
                                               number(row->max_score), "output", row->detail));
    }
    return tests;
}

/* The score is a fraction of at most 1, so bonus points only make up for lost ones. */
void write_prairielearn(GString *out, const Result *result,
                        const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    if (result->status != RESULT_GRADED) {
        write_and_release(out, json_pack("{sb s[s]}", "gradable", false, "format_errors",
                                         overview(arena, result)));
        return;
    }
    double fraction = MIN((double)result->score / (double)MAX(result->max_score, 1), 1.0);
    const char *message = overview(arena, result);
    if (result->score > result->max_score) {
        message = arena_printf(arena, "%s\n\nPrairieLearn records at most 100%%.", message);
    }
    write_and_release(out,
                      json_pack("{sb sf ss so}", "gradable", true, "score", fraction, "message",
                                message, "tests", prairielearn_tests(arena, result)));
}

/* Autolab reads the last two lines as JSON, so neither may hold a student's text. */
void write_autolab(GString *out, const Result *result, const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) report = g_string_new("");
    write_text(report, result, &(ReportOptions){0});
    if (result->status == RESULT_UNGRADED) {
        g_string_append(report, GRADER_FAILED "\n");
    }
    g_string_append_printf(
        out, "%s\nScore for Autolab:\n{\"scores\": {\"" AUTOLAB_PROBLEM "\": %s}}\n",
        plain_clip(arena, report->str, AUTOLAB_LIMIT),
        result->status == RESULT_UNGRADED ? "null" : points_text(result->score).text);
}
