/* The writers for CI and hosted graders, each read back by a reader that is not ours. */
#include "support/test.h"

#include "base/text.h"
#include "report/report.h"
#include "support/example.h"

static const char HOSTILE[] = "\0\xff\x1b[2J\r]]><script>&\"\n```\n# big\n````\n| a |\n"
                              "ok 99 - forged\nBail out!\n1..1\n  ::error::forged\n"
                              "x ##[error]forged %0A\n{\"scores\": {\"Autograded\": 99}}";

static const char *written(const char *name, const Result *result) {
    g_autoptr(GString) out = g_string_new("");
    format_find(name)->write(out, result, &(ReportOptions){.source_folder = "./my,lab"});
    assert_true(g_utf8_validate_len(out->str, out->len, NULL));
    return format("%s", out->str);
}

/* The text is the command's standard input. */
static Run read_with(const char *command, const char *text) {
    static const char *folder;
    folder = folder != NULL ? folder : scratch_folder();
    write_file(folder, "report", text);
    return run_in(folder, LIST("sh", "-c", format("(%s) <report", command)));
}

static const char *query(const char *command, const char *text) {
    Run run = read_with(command, text);
    assert_string_equal(run.err, "");
    assert_int_equal(run.status, 0);
    return g_strchomp((char *)run.out);
}

#define jq(filter, text) query("jq -cr '" filter "'", text)
#define xpath(path, text) query("xmllint --huge --xpath '" path "' -", text)
#define prove(text) read_with("prove --exec cat report", text)

/* Puts the text wherever a student's can stand. */
static Result *result_saying(Bytes bytes) {
    Result *result = example_result();
    const char *text = text_printable(result->arena, bytes);
    Failure *failure = result->steps[1].groups[0].failure;
    failure->outputs[0].text = failure->actual.text = text;
    result->diagnostics[1].message = result->notes[0].text = text;
    return result;
}

static Result *result_without_mark(ResultStatus status) {
    Result *result = example_result();
    result_set_status(result, status, "the <cause>");
    return result;
}

TEST(every_format_has_the_same_total) {
    g_autoptr(Result) result = example_result();
    assert_string_equal(jq("[.score, (.tests | map(.score * 100) | add), (.tests | map(.max_score) "
                           "| add)]",
                           written("gradescope", result)),
                        "[4.83,483,6]");
    assert_string_equal(jq("[.score, (.tests | map(.points * 100) | add), (.tests | "
                           "map(.max_points) | add)]",
                           written("prairielearn", result)),
                        "[0.805,483,6]");
    assert_string_equal(query("tail -n 1 | jq -c .", written("autolab", result)),
                        "{\"scores\":{\"Autograded\":4.83}}");
    assert_string_equal(
        xpath("string(//property[@name=\"score\"]/@value)", written("junit", result)), "4.83");
    for (const char **name =
             LIST("markdown", "junit", "tap", "github", "gradescope", "autolab", "prairielearn");
         *name != NULL; name++) {
        assert_contains(written(*name, result), "Mark: 4.83 of 6, with 2 bonus");
        assert_contains(written(*name, result), "Penalty of 0.5: One day late.");
        assert_contains(written(*name, result), "1,200 more cases");
        assert_contains(written(*name, result), "Keep a copy of a row");
    }
}

TEST(penalties_stop_at_zero) {
    g_autoptr(Result) result = example_result();
    result->penalties[0].points = 100 * POINT;
    result->score = 0;
    assert_string_equal(jq("[.score, .tests[-1].score]", written("gradescope", result)),
                        "[0,-5.33]");
}

TEST(bonus_goes_past_the_maximum_except_on_prairielearn) {
    g_autoptr(Result) result = example_result();
    result->max_score = 4 * POINT;
    assert_string_equal(jq("[.score, .tests[3].max_score]", written("gradescope", result)),
                        "[4.83,0]");
    assert_string_equal(jq(".score", written("prairielearn", result)), "1");
    assert_contains(written("prairielearn", result), "at most 100%");
}

/* The score and maximum, if the result keeps Classroom 50's rules. */
static const char *classroom50_score(const Result *result) {
    return jq("select(all(., .tests[]; .score >= 0 and .score <= .\"max-score\") and "
              ".score == (.tests | map(.score) | add) and "
              ".\"max-score\" == (.tests | map(.\"max-score\") | add)) | [.score, .\"max-score\"]",
              written("classroom50", result));
}

TEST(classroom50_has_the_mark_in_hundredths_and_says_what_it_cannot_hold) {
    g_autoptr(Result) result = example_result();
    assert_string_equal(classroom50_score(result), "[483,600]");
    assert_contains(written("classroom50", result), "Penalty of 0.5: One day late.");
    assert_lacks(written("classroom50", result), "up to the maximum");

    result->max_score = 4 * POINT;
    assert_string_equal(classroom50_score(result), "[400,400]");
    assert_string_equal(
        jq(".tests[0].\"test-name\"", written("classroom50", result)),
        "Mark: 4.83 of 4, with 2 bonus. Recorded in hundredths, up to the maximum.");
}

/* The platform takes a result with no tests as a pass. */
TEST(classroom50_tells_a_fault_from_a_zero) {
    g_autoptr(Result) missing = result_without_mark(RESULT_MISSING);
    g_autoptr(Result) fault = result_without_mark(RESULT_UNGRADED);
    assert_string_equal(classroom50_score(missing), "[0,600]");
    assert_string_equal(classroom50_score(fault), "[0,0]");
    assert_string_equal(jq(".tests | map(.passed)", written("classroom50", fault)), "[false]");
    assert_contains(written("classroom50", fault), "the <cause>");
}

TEST(a_missed_bonus_fails_no_build) {
    g_autoptr(Result) result = example_result();
    result->steps[1].bonus = result->steps[2].bonus = true;
    result->penalty_count = result->diagnostic_count = 0;
    assert_int_equal(prove(written("tap", result)).status, 0);
    assert_string_equal(
        xpath("concat(count(//failure), count(//skipped))", written("junit", result)), "03");
    assert_lacks(written("github", result), "::error");
    assert_string_equal(jq("all(.tests[1:][]; .passed)", written("classroom50", result)), "true");
}

TEST(a_fault_is_ours_in_every_format) {
    g_autoptr(Result) result = result_without_mark(RESULT_UNGRADED);
    for (const char **name =
             LIST("markdown", "tap", "github", "gradescope", "autolab", "prairielearn");
         *name != NULL; name++) {
        assert_contains(written(*name, result), "The fault is the grader's");
        assert_contains(written(*name, result), "the <cause>");
    }
    assert_contains(xpath("string(//error)", written("junit", result)), "the <cause>");
    assert_contains(prove(written("tap", result)).out, "Bailout called");
    assert_string_equal(jq(".extra_data.status", written("gradescope", result)), "ungraded");
    assert_string_equal(jq("[.gradable, .score]", written("prairielearn", result)), "[false,null]");
    assert_string_equal(query("tail -n 1 | jq .scores[]", written("autolab", result)), "null");
}

TEST(a_missing_submission_is_no_pass_and_no_fault) {
    g_autoptr(Result) result = result_without_mark(RESULT_MISSING);
    assert_string_equal(xpath("concat(count(//failure), count(//error))", written("junit", result)),
                        "10");
    assert_contains(prove(written("tap", result)).out, "Failed 1/1");
    assert_string_equal(
        jq("[.score, .extra_data.status, .tests[].max_score]", written("gradescope", result)),
        "[0,\"missing\",6]");
    assert_string_equal(jq(".gradable", written("prairielearn", result)), "false");
    assert_string_equal(query("tail -n 1 | jq .scores[]", written("autolab", result)), "0");
    assert_contains(written("github", result), "::error title=cgrade::No mark");
    assert_lacks(written("markdown", result), "grader's");
}

TEST(a_spec_that_did_not_open_still_gives_valid_files) {
    g_autoptr(Result) result = result_new();
    result_set_status(result, RESULT_UNGRADED, "no spec");
    assert_string_equal(xpath("string(//testcase/@classname)", written("junit", result)), "cgrade");
    assert_string_equal(jq(".score", written("gradescope", result)), "0");
    assert_true(g_str_has_prefix(written("markdown", result), "**No mark"));
}

TEST(hostile_text_stays_text_in_json_and_xml) {
    g_autoptr(Result) result = result_saying((Bytes){HOSTILE, sizeof HOSTILE - 1});
    const char *shown = "\\x00\\xff\\x1b[2J\\r]]><script>&\"";
    assert_contains(xpath("string((//failure)[2])", written("junit", result)), shown);
    assert_contains(jq(".tests[1].output", written("gradescope", result)), shown);
    assert_string_equal(jq("[.output_format, .test_output_format]", written("gradescope", result)),
                        "[\"text\",\"text\"]");
    assert_contains(jq(".tests[1].output", written("prairielearn", result)), shown);
    assert_string_equal(query("tail -n 2", written("autolab", result)),
                        "Score for Autolab:\n{\"scores\": {\"Autograded\": 4.83}}");
}

TEST(hostile_text_forges_no_tap_line) {
    g_autoptr(Result) result = result_saying((Bytes){HOSTILE, sizeof HOSTILE - 1});
    result->steps[1].groups[0].name = "a \\# TODO\nok 2";
    Run run = prove(written("tap", result));
    assert_contains(run.out, "Failed tests:  3, 5-6, 9\n");
    assert_contains(run.out, "Tests: 9 ");
    assert_lacks(run.out, "Parse errors");
}

TEST(hostile_text_is_no_markdown) {
    g_autoptr(Result) result = result_saying((Bytes){HOSTILE, sizeof HOSTILE - 1});
    result->steps[1].title = "a | *b* <c>";
    const char *page = query("cmark-gfm --unsafe -e table", written("markdown", result));
    assert_contains(page, "<h1>Lists &amp; &lt;grids&gt;</h1>");
    assert_contains(page, "<td>a | *b* &lt;c&gt;</td>");
    assert_contains(page, "#include &lt;stido.h&gt;");
    assert_lacks(page, "<script>");
    assert_lacks(page, "<h1>big");
}

TEST(hostile_text_issues_no_workflow_command) {
    g_autoptr(Result) result = result_saying((Bytes){HOSTILE, sizeof HOSTILE - 1});
    const char *log = written("github", result);
    assert_string_equal(query("sed 's/ .*//' | xargs", log),
                        "::error ::error ::error ::warning ::notice");
    assert_lacks(log, "##[");
    assert_contains(log, "forged %250A");
}

TEST(annotations_stand_at_the_students_lines) {
    g_autoptr(Result) result = example_result();
    const char *log = written("github", result);
    assert_contains(log, "::error file=my%2Clab/Lab1.c,line=1,col=10,title=Build error::");
    assert_contains(log, "::error file=my%2Clab/Lab1.c,line=4,col=12,title=The last element (0 of");
    assert_contains(log, "::warning file=my%2Clab/Lab1.c,line=3,col=6,");
    assert_contains(log, "::error title=Flip a grid (1.33 of 2)::");

    Failure *failure = result->steps[1].groups[0].failure;
    failure->function = (Location){.file = result->sources[0].name, .line = 5};
    assert_contains(written("github", result), "Lab1.c,line=5,title=Flip a grid");

    *ARENA_PUSH(result->arena, failure->diagnostics, failure->diagnostic_count) =
        result->diagnostics[1];
    assert_contains(written("github", result), "Lab1.c,line=1,col=10,title=Flip a grid");
}

TEST(annotations_stop_at_ten_of_a_level) {
    g_autoptr(Result) result = example_result();
    Diagnostic warning = result->diagnostics[0];
    for (int i = 0; i < 30; i++) {
        *ARENA_PUSH(result->arena, result->diagnostics, result->diagnostic_count) = warning;
    }
    assert_string_equal(query("grep -c ^::warning", written("github", result)), "10");
    assert_contains(written("github", result), "The summary has 21 more.");
}

TEST(floods_are_cut_to_each_platforms_limit) {
    for (const char **unit = LIST("`", "\"", "\u20ac"); *unit != NULL; unit++) {
        g_autoptr(GString) flood = g_string_new(*unit);
        while (flood->len < 600 * 1000) {
            g_string_append_len(flood, flood->str, (gssize)flood->len);
        }
        g_autoptr(Result) result = example_result();
        result->notes[0].text = flood->str;
        result->steps[1].groups[0].advice = result->steps[1].groups[1].advice = flood->str;
        assert_true(strlen(written("markdown", result)) < 1024 * 1024);
        assert_true(strlen(written("prairielearn", result)) < 1024 * 1024);
        assert_true(strlen(written("autolab", result)) < 1000 * 1024);
        assert_true(strlen(written("github", result)) < 3 * 4096);
        assert_contains(written("gradescope", result), "[cut short]");
        assert_contains(written("gradescope", result), "past the end of list");
    }
}

TEST(hidden_groups_show_only_their_points) {
    g_autoptr(Result) result = example_result();
    result->steps[1].groups[0].feedback = result->steps[1].groups[1].feedback = FEEDBACK_HIDDEN;
    result_redact(result);
    for (const Format *each = FORMATS; each->name != NULL; each++) {
        assert_lacks(written(each->name, result), "flip(grid");
        assert_contains(written(each->name, result), "hidden cases");
    }
    assert_contains(written("junit", result), "name=\"2. hidden cases\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_has_the_same_total),
        cmocka_unit_test(penalties_stop_at_zero),
        cmocka_unit_test(bonus_goes_past_the_maximum_except_on_prairielearn),
        cmocka_unit_test(classroom50_has_the_mark_in_hundredths_and_says_what_it_cannot_hold),
        cmocka_unit_test(classroom50_tells_a_fault_from_a_zero),
        cmocka_unit_test(a_missed_bonus_fails_no_build),
        cmocka_unit_test(a_fault_is_ours_in_every_format),
        cmocka_unit_test(a_missing_submission_is_no_pass_and_no_fault),
        cmocka_unit_test(a_spec_that_did_not_open_still_gives_valid_files),
        cmocka_unit_test(hostile_text_stays_text_in_json_and_xml),
        cmocka_unit_test(hostile_text_forges_no_tap_line),
        cmocka_unit_test(hostile_text_is_no_markdown),
        cmocka_unit_test(hostile_text_issues_no_workflow_command),
        cmocka_unit_test(annotations_stand_at_the_students_lines),
        cmocka_unit_test(annotations_stop_at_ten_of_a_level),
        cmocka_unit_test(floods_are_cut_to_each_platforms_limit),
        cmocka_unit_test(hidden_groups_show_only_their_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
