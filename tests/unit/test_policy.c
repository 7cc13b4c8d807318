#include "class/policy.h"
#include "support/test.h"

#include "base/assets.h"
#include "render/phrases.h"

#define DUE "due: 2031-03-04 23:59\ntimezone: UTC\n"
#define DAILY "late: {penalty: 10%, per: day, at_most: 3.5}\n"

/* The mark of a student who earned 8 of 10, and what they are told; or the error. */
static const char *apply(const char *text, Student student, ResultStatus status) {
    g_autoptr(Result) result = result_new();
    g_autoptr(GError) error = NULL;
    ClassPolicy policy;
    if (!policy_parse(result->arena, "p.yaml", bytes_of(text), &policy, &error)) {
        return format("%s", error->message);
    }
    result->status = status;
    result->score = status == RESULT_GRADED ? 8 * POINT : 0;
    result->max_score = 10 * POINT;
    student.id = "s01";
    policy_apply(&policy, &student, result);
    const char *out =
        format("%s", result->status == RESULT_GRADED ? points_text(result->score).text : "none");
    for (size_t i = 0; i < result->penalty_count; i++) {
        out = format("%s -%s %s", out, points_text(result->penalties[i].points).text,
                     result->penalties[i].reason);
    }
    return result->note_count > 0 ? format("%s %s", out, result->notes[0].text) : out;
}

#define told(text, time) apply(text, (Student){.submitted = (time)}, RESULT_GRADED)
#define assert_mark(text, time, wanted)                                                            \
    assert_int_equal(g_ascii_strtod(told(text, time), NULL) * 100, wanted)

TEST(each_period_begun_is_charged_up_to_the_cap) {
    assert_string_equal(told(DUE DAILY, "2031-03-04 23:59:59.9 Z"), "8");
    assert_string_equal(told(DUE DAILY, "2031-03-04T16:00:00-08:00"),
                        "7 -1 Late: handed in 2031-03-05 00:00 UTC, and due 2031-03-04 23:59 UTC.");
    assert_mark(DUE DAILY, "2031-03-05 23:59:59", 700);
    assert_mark(DUE DAILY, "2031-03-06 00:00:00", 600);
    assert_mark(DUE DAILY, "9999-12-31 00:00:00", 450);
    assert_mark(DUE "late: {penalty: 2}", "2031-04-01 00:00:00", 600);
    assert_mark(DUE "late: {penalty: 100%}", "2031-04-01 00:00:00", 0);
    assert_mark(DUE "late: {penalty: 1, grace: 10 minutes}", "2031-03-05 00:09:00", 800);
    assert_mark(DUE DAILY, NULL, 800);
}

TEST(a_day_follows_the_clock_on_the_wall) {
    const char *autumn = "due: 2031-11-01\ntimezone: EST5EDT,M3.2.0,M11.1.0\n" DAILY;
    assert_mark(autumn, "2031-11-02T03:30:00Z", 800);
    assert_mark(autumn, "2031-11-02 23:30:00", 700);
}

TEST(an_offset_from_utc_has_its_everyday_sign) {
    for (const char *const *zone =
             LIST("UTC-5", "GMT-05:00", "utc -5", "UTC−5", "-5", "-0500", "(UTC-05:00)");
         *zone != NULL; zone++) {
        const char *text = format("due: 2031-03-04 23:59\ntimezone: %s\n%s", *zone, DAILY);
        assert_mark(text, "2031-03-05T03:00:00Z", 800);
        assert_mark(text, "2031-03-05T05:00:00Z", 700);
    }
    const char *east = "due: 2031-03-04 23:59\ntimezone: UTC+5:30\n" DAILY;
    assert_mark(east, "2031-03-04T18:29:00Z", 800);
    assert_mark(east, "2031-03-04T18:30:00Z", 700);
}

#define NEW_YORK "timezone: EST5EDT,M3.2.0,M11.1.0\n"

TEST(a_day_is_the_same_in_penalties_and_extensions) {
    static const char *const CASES[][3] = {
        {"2031-03-08", "2031-03-09 23:59:59", "2031-03-10 00:00:00"},
        {"2031-03-08 23:59 -05:00", "2031-03-09 23:59:59", "2031-03-10 00:00:00"},
        {"2031-11-01", "2031-11-02 23:59:59", "2031-11-03 00:00:00"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        const char *plain = format("due: %s\n%s", CASES[i][0], NEW_YORK DAILY);
        const char *extended = format("%sextensions: {s01: 1 day}", plain);
        assert_mark(plain, CASES[i][1], 700);
        assert_mark(plain, CASES[i][2], 600);
        assert_mark(extended, CASES[i][1], 800);
        assert_mark(extended, CASES[i][2], 700);
    }
}

TEST(a_deduction_says_what_it_really_took) {
    assert_string_equal(
        told("overrides: {s01: {adjust: -9, reason: Why.}}", NULL),
        "0 -8 The instructor took off 8, since a deduction of 9 cannot take a mark below 0: Why.");
    assert_contains(
        told(DUE "late: {penalty: 8}\noverrides: {s01: {adjust: -1, reason: Why.}}", "2032-01-01"),
        "The instructor took nothing off, since a deduction of 1 cannot");
}

TEST(a_mark_set_to_zero_has_no_bonus) {
    g_autoptr(Result) result = result_new();
    result->steps = &(StepResult){.bonus = true, .score = 2 * POINT};
    result->step_count = 1;
    result->max_score = 20 * POINT;
    assert_string_equal(phrase_headline(result->arena, result), "Mark: 0 of 20");
}

/* The warnings for a class out of 10, in which s01 and s02 handed in on 4 March and s03 did not. */
static const char *warnings_for(const char *text) {
    g_autoptr(Cohort) cohort = cohort_new(NULL);
    cohort->max_score = 10 * POINT;
    for (const char *const *id = LIST("s01", "s02"); *id != NULL; id++) {
        *cohort_enrol(cohort, *id) =
            (Student){*id, .submitted = "2031-03-04 12:00", .has_mark = true};
    }
    cohort_enrol(cohort, "s03")->is_absent = true;
    ClassPolicy policy;
    assert_true(policy_parse(cohort->arena, "p.yaml", bytes_of(text), &policy, NULL));
    g_autoptr(GString) warnings = g_string_new("");
    policy_review(&policy, cohort, warnings);
    return format("%s", warnings->str);
}

TEST(what_is_surely_not_meant_is_warned_of) {
    static const char *const SLIPS[][2] = {
        {DUE DAILY "extensions: {s01: 2031-03-01}", "p.yaml:4: the extension for s01 ends before"},
        {DUE DAILY "extensions: {s01: 2031-03-04}", "ends on the due date"},
        {DUE DAILY "extensions: {s01: 2032-03-06}", "check the year"},
        {"extensions: {s09: waived}", "no student has the id 's09'"},
        {"overrides: {s01: {score: 80, reason: x}}",
         "'score: 80' for s01 is more than the maximum of 10"},
        {"overrides: {s01: {adjust: -20, reason: x}}", "'adjust: -20' for s01 is more"},
        {"overrides: {s01: {adjust: 0, reason: x}}", "'score' sets one"},
        {"overrides: {s03: {adjust: 1, reason: x}}", "since s03 has no mark"},
        {DUE "late: {penalty: 10, per: day}", "takes the whole mark"},
        {DUE "late: {penalty: 0.05%}", "comes to 0"},
        {DUE "late: {penalty: 10%, at_most: 0.5}", "less than one penalty"},
        {"due: 2030-03-04\n" DAILY, "everyone handed in after"},
        {"due: 2032-03-04\n" DAILY, "check the year"},
        {DAILY, "no 'due'"},
        {"attempts: latest_on_time", "no 'due'"},
        {"timezone: EST-5", "EST-5 means UTC+05:00"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++) {
        assert_contains(warnings_for(SLIPS[i][0]), SLIPS[i][1]);
    }
    assert_string_equal(
        warnings_for("due: 2031-03-04\ntimezone: UTC-5\nattempts: best\n" DAILY
                     "extensions: {s01: 2 days}\noverrides: {s03: {score: 10, reason: x}}"),
        "");
}

TEST(an_extension_moves_or_waives_the_date) {
    assert_mark(DUE DAILY "extensions: {s01: 2 days}", "2031-03-06 23:00:00", 800);
    assert_mark(DUE DAILY "extensions: {s01: 2031-03-06 9:00}", "2031-03-06 23:00:00", 700);
    assert_mark(DUE DAILY "extensions: {s01: waived}", "2032-01-01 00:00:00", 800);
    assert_mark(DUE DAILY "extensions: {s02: waived}", "2032-01-01 00:00:00", 450);
}

TEST(a_late_flag_is_charged_once) {
    Student late = {.is_late = true};
    assert_string_equal(apply(DAILY, late, RESULT_GRADED), "7 -1 Handed in late.");
    assert_contains(apply(DAILY "extensions: {s01: 1 day}", late, RESULT_GRADED), "8 An extension");
    assert_string_equal(apply(DAILY, late, RESULT_MISSING), "none");
}

TEST(an_override_is_final_and_gives_its_reason) {
    const char *set = DUE DAILY "overrides: {s01: {score: 7.5, reason: Why.}}";
    const char *adjust = DUE DAILY "overrides: {s01: {adjust: +2, reason: Why.}}";
    assert_string_equal(told(set, "2032-01-01"),
                        "7.5 -0.5 The instructor set the mark to 7.5: Why.");
    assert_contains(apply(set, (Student){0}, RESULT_MISSING), "7.5 The instructor set");
    assert_mark(adjust, "2031-03-05", 900);
    assert_string_equal(apply(adjust, (Student){0}, RESULT_UNGRADED), "none");
    assert_mark("overrides: {s01: {adjust: -20, reason: Why.}}", NULL, 0);
}

TEST(mistakes_name_their_place) {
    static const char *const MISTAKES[][2] = {
        {"due: 03/04/2031", "year-month-day"},
        {"due: 2031-02-30", "year-month-day"},
        {"timezone: Nowhere/Much", "time zone"},
        {"extension: {}", "extensions"},
        {"timezone: UTC-50", "time zone"},
        {"attempts: first", "latest_on_time"},
        {"format: 2", "1"},
        {"late: {per: day}", "needs a 'penalty'"},
        {"late: {penalty: -1}", "percentage"},
        {"late: {penalty: 1, per: 0 days}", "span"},
        {"extensions: [s01]", "for each student"},
        {"extensions: {s01: 2}", "waived"},
        {"overrides: {s01: 8}", "reason"},
        {"overrides: {s01: {score: 8}}", "needs a 'reason'"},
        {"overrides: {s01: {reason: x}}", "either"},
        {"overrides: {s01: {score: x, reason: x}}", "points"},
        {"overrides: {s01: {score: 7,5, reason: x}}", "a comma ends a value"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        assert_contains(told(MISTAKES[i][0], NULL), "p.yaml:1:");
        assert_contains(told(MISTAKES[i][0], NULL), MISTAKES[i][1]);
    }
}

TEST(the_blank_policy_does_nothing_and_its_examples_work) {
    const char *blank = asset("class/assets/policy.yaml").data;
    assert_string_equal(told(blank, "2040-01-01"), "8");
    g_autoptr(GString) filled = g_string_new(strstr(blank, "format"));
    g_string_replace(filled, "\n# ", "\n", 0);
    g_string_replace(filled, "America/New_York", "-05:00", 0);
    assert_mark(filled->str, "2040-01-01", 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_period_begun_is_charged_up_to_the_cap),
        cmocka_unit_test(a_day_follows_the_clock_on_the_wall),
        cmocka_unit_test(an_offset_from_utc_has_its_everyday_sign),
        cmocka_unit_test(a_day_is_the_same_in_penalties_and_extensions),
        cmocka_unit_test(a_deduction_says_what_it_really_took),
        cmocka_unit_test(a_mark_set_to_zero_has_no_bonus),
        cmocka_unit_test(what_is_surely_not_meant_is_warned_of),
        cmocka_unit_test(an_extension_moves_or_waives_the_date),
        cmocka_unit_test(a_late_flag_is_charged_once),
        cmocka_unit_test(an_override_is_final_and_gives_its_reason),
        cmocka_unit_test(mistakes_name_their_place),
        cmocka_unit_test(the_blank_policy_does_nothing_and_its_examples_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
