#include "base/error.h"
#include "report/report.h"
#include "result/json.h"
#include "support/example.h"
#include "support/test.h"

static const char *written(const char *name, const Result *result) {
    g_autoptr(GString) out = g_string_new("");
    format_find(name)->write(out, result, &(ReportOptions){0});
    return format("%s", out->str);
}

static Result *parsed(const char *text, GError **error) {
    json_auto_t *json = json_loads(text, JSON_ALLOW_NUL, NULL);
    assert_non_null(json);
    return result_from_json(json, error);
}

static const char *with(const char *members) {
    return format("{\"format\": 1, \"assignment\": \"lab\", \"status\": \"graded\", \"score\": 1,"
                  "\"max_score\": 2, %s}",
                  members);
}

TEST(the_contract_fields_are_written) {
    g_autoptr(Result) result = example_result();
    const char *text = written("json", result);
    assert_true(g_str_has_prefix(text, "{\n  \"format\": 1,\n  \"assignment\": \"lab\",\n"));
    assert_contains(text, "\n  \"status\": \"graded\",\n");
    assert_contains(text, "\n  \"score\": 4.83,\n  \"max_score\": 6,\n  \"cases\": 3289,\n");
    assert_contains(text, "\"score\": 2,\n      \"max_score\": 2,\n      \"bonus\": true,");
    assert_contains(text, "\"score\": 0.67,");
    assert_contains(text, "\"verdict\": \"memory_error\",");
    assert_null(format_find("jsno"));
}

TEST(every_format_reads_the_same_after_a_round_trip) {
    g_autoptr(Result) result = example_result();
    result->steps[2].groups[1].feedback = FEEDBACK_HIDDEN;
    g_autoptr(Result) back = parsed(written("json", result), NULL);
    assert_int_equal(back->steps[2].groups[1].feedback, FEEDBACK_HIDDEN);
    for (const Format *each = FORMATS; each->name != NULL; each++) {
        assert_string_equal(written(each->name, back), written(each->name, result));
    }
    result_add_note(back, "Lists that were read can grow.", false);
    assert_string_equal(back->notes[0].text, result->notes[0].text);
}

TEST(every_hundredth_survives) {
    g_autoptr(Result) result = result_new();
    for (Points points = 0; points < 100000000; points += points < 300 ? 1 : points / 7) {
        result->score = points;
        const char *text = written("json", result);
        assert_contains(text, format("\"score\": %s,", points_text(points).text));
        g_autoptr(Result) back = parsed(text, NULL);
        assert_int_equal(back->score, points);
    }
}

TEST(only_a_graded_result_has_a_score) {
    g_autoptr(Result) result = example_result();
    result_set_status(result, RESULT_UNGRADED, "No compiler.");
    assert_contains(written("json", result), "\"score\": null,");
    g_autoptr(Result) back = parsed(written("json", result), NULL);
    assert_int_equal(back->status, RESULT_UNGRADED);
    assert_string_equal(back->cause, "No compiler.");
}

TEST(stored_text_is_made_printable_again) {
    g_autoptr(Result) result = parsed(
        with("\"student\": \"a\\nb\", \"notes\": [{\"text\": \"\\u001b[2J\\u0000\\n\"}], \"x\": 1,"
             "\"steps\": [{\"id\": \"sum\", \"score\": 1, \"max_score\": 2}]"),
        NULL);
    assert_string_equal(result->student, "a\\nb");
    assert_string_equal(result->notes[0].text, "\\x1b[2J\\x00\n");
    assert_string_equal(result->title, "lab");
    assert_string_equal(result->steps[0].title, "sum");
}

TEST(a_malformed_result_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {"\"format\": 2", "format 2, from a newer cgrade"},
        {"\"format\": null", "not a result of cgrade"},
        {"\"assignment\": null", "'assignment' is missing"},
        {"\"title\": 3", "'title' must be a string"},
        {"\"status\": \"done\"", "'status' must be a known name"},
        {"\"status\": \"missing\"", "'score' must be null"},
        {"\"score\": null", "must have a 'score'"},
        {"\"score\": -1", "must have a 'score'"},
        {"\"score\": 0.001", "two decimal places"},
        {"\"score\": 1e300", "two decimal places"},
        {"\"score\": \"1\"", "two decimal places"},
        {"\"cases\": -1", "'cases' must be a whole number"},
        {"\"steps\": {}", "'steps' must be a list"},
        {"\"steps\": [1]", "'steps' must be an object"},
        {"\"protections\": [null]", "'protections' is missing"},
        {"\"notes\": [{\"text\": \"\", \"needs_human\": 1}]", "true or false"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(parsed(with(CASES[i][0]), &error));
        assert_int_equal(error_status(error), STATUS_USAGE);
        assert_contains(error->message, CASES[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_contract_fields_are_written),
        cmocka_unit_test(every_format_reads_the_same_after_a_round_trip),
        cmocka_unit_test(every_hundredth_survives),
        cmocka_unit_test(only_a_graded_result_has_a_score),
        cmocka_unit_test(stored_text_is_made_printable_again),
        cmocka_unit_test(a_malformed_result_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
