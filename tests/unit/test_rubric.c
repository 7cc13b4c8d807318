#include "rubric/apply.h"
#include "support/test.h"

#include "class/policy.h"
#include "render/phrases.h"

#define RUBRIC                                                                                     \
    "rubric: { criteria: { style: { points: 3, title: Style } }, items: {"                         \
    " global: { points: -1.5, title: Global }, near: { points: +1, title: Near } } }\n"
#define MARK(given, most)                                                                          \
    { .kind = DECISION_CRITERION, .entry = "style", .points = (given), .out_of = (most) }
#define ITEM(id)                                                                                   \
    { .kind = DECISION_COMMENT, .entry = (id) }
#define DECISIONS(...)                                                                             \
    (Decision[]) {                                                                                 \
        __VA_ARGS__, {                                                                             \
            .kind = DECISION_DONE                                                                  \
        }                                                                                          \
    }

/* The headline of a student who earned so much of 10; or the policy's error. The decisions end with
 * one that is "done". */
static const char *headline(const char *text, Points earned, Decision *decisions) {
    g_autoptr(Result) result = result_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) standing = g_ptr_array_new();
    ClassPolicy policy;
    if (!policy_parse(result->arena, "p.yaml", bytes_of(text), &policy, &error)) {
        return format("%s", error->message);
    }
    for (; decisions != NULL && decisions->kind != DECISION_DONE; decisions++) {
        g_ptr_array_add(standing, decisions);
    }
    result->score = earned;
    result->max_score = 10 * POINT;
    review_apply(&policy.rubric, standing, result);
    policy_apply(&policy, &(Student){"s1", .is_late = true}, result);
    return format("%s", phrase_headline(result->arena, result));
}

TEST(criteria_count_in_the_maximum_and_an_item_counts_once) {
    assert_string_equal(headline(RUBRIC, 800, NULL), "Provisional mark: 8 of 13");
    assert_string_equal(headline(RUBRIC, 800, DECISIONS(MARK(0, 300))), "Mark: 8 of 13");
    assert_string_equal(
        headline(RUBRIC, 800,
                 DECISIONS(MARK(250, 300), ITEM("global"), ITEM("global"), ITEM("near"))),
        "Mark: 10 of 13");
    assert_string_equal(headline(RUBRIC, 800, DECISIONS(MARK(0, 300), ITEM("style"), ITEM("gone"))),
                        "Mark: 8 of 13");
}

TEST(a_mark_stops_at_zero_only_when_it_is_added_up) {
    assert_string_equal(headline(RUBRIC, 0, DECISIONS(MARK(0, 300), ITEM("global"))),
                        "Mark: 0 of 13");
    assert_string_equal(headline(RUBRIC, 0, DECISIONS(ITEM("global"), MARK(200, 300))),
                        "Mark: 0.5 of 13");
}

TEST(a_late_penalty_is_a_share_of_the_whole_maximum) {
    assert_string_equal(headline(RUBRIC "late: { penalty: 10% }", 0, DECISIONS(MARK(300, 300))),
                        "Mark: 1.7 of 13");
}

TEST(a_mark_is_scaled_to_a_new_maximum_and_two_that_differ_are_none) {
    assert_string_equal(headline(RUBRIC, 0, DECISIONS(MARK(100, 700))), "Mark: 0.43 of 13");
    assert_string_equal(headline(RUBRIC, 0, DECISIONS(MARK(100, 200), MARK(150, 300))),
                        "Mark: 1.5 of 13");
    assert_string_equal(
        headline(RUBRIC, 0, DECISIONS(MARK(100, 300), MARK(200, 300), MARK(100, 300))),
        "Provisional mark: 0 of 13");
}

TEST(a_wrong_rubric_is_refused_at_its_line) {
    static const char *const CASES[][2] = {
        {"items:\n  a: { points: 1, title: A }",
         "3:16: write +1 if this item adds points, or -1 if"},
        {"items:\n  a: { points: -0,5, title: A }", "a comma ends a value"},
        {"items:\n  a: { points: -1, title: Long, slow }", "a comma ends a value"},
        {"items:\n  a: { points: 10%, title: A }", "3:16: expected points with their sign"},
        {"items:\n  a: { points: -1 }", "3:6: 'a' needs 'points', and a 'title'"},
        {"items:\n  a: -1", "3:6: expected { points: ..., title: ... }"},
        {"items:\n  - { points: -1, title: A }", "3:3: expected a line for each"},
        {"criteria:\n  a: { points: 0, title: A }", "3:16: expected the most that it can earn"},
        {"criterion:", "2:2: unknown key 'criterion'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        assert_contains(headline(format("rubric:\n %s\n", CASES[i][0]), 0, NULL), CASES[i][1]);
    }
    assert_string_equal(headline("rubric:\n  items:\n", 0, NULL), "Mark: 0 of 10");
}

static size_t line_now(const char *text, size_t line, const char *code) {
    Result result = {.sources = &(Source){"a.c", .text = text}, .source_count = 1};
    return comment_place(&result, &(Decision){.where = {"a.c", line, .text = code}}).line;
}

TEST(a_comment_follows_its_line_but_does_not_guess) {
    assert_int_equal(line_now("a;\nb;\na;\n}\n", 3, "a;"), 3);
    assert_int_equal(line_now("a;\nb;\nb;\nb;\n\ta;\n", 4, "  a;"), 5);
    assert_int_equal(line_now("a;\nb;\n", 2, "c;"), 0);
    assert_int_equal(line_now("a;\n}\n", 2, "}"), 2);
    assert_int_equal(line_now("a;\nb;\n}\n", 2, "}"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(criteria_count_in_the_maximum_and_an_item_counts_once),
        cmocka_unit_test(a_mark_stops_at_zero_only_when_it_is_added_up),
        cmocka_unit_test(a_late_penalty_is_a_share_of_the_whole_maximum),
        cmocka_unit_test(a_mark_is_scaled_to_a_new_maximum_and_two_that_differ_are_none),
        cmocka_unit_test(a_wrong_rubric_is_refused_at_its_line),
        cmocka_unit_test(a_comment_follows_its_line_but_does_not_guess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
