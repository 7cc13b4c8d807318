/* The shipped assignments: each sample of tests/submissions gets the scores that it states. */
#include "support/test.h"

#include <math.h>
#include <string.h>

static const char *sample(const char *lab, const char *name) {
    static const char *folder;
    if (folder == NULL) {
        folder = scratch_folder();
        assert_int_equal(run_in(NULL, LIST("scripts/samples.sh", folder)).status, 0);
    }
    return format("%s/%s/%s", folder, lab, name);
}

static json_t *grade(const char *lab, const char *submission) {
    return grade_json(format("specs/%s", lab), submission);
}

static long max_score(json_t *scored) {
    return lround(100 * json_number_value(json_object_get(scored, "max_score")));
}

static const char *text_of(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    assert_non_null(text);
    return text;
}

/* The second group of a step, after its examples. */
static json_t *sweep(json_t *result, const char *step) {
    return json_array_get(json_object_get(json_step(result, step), "groups"), 1);
}

/* As a sample states them. */
static const char *scores_earned(json_t *result) {
    const char *scores = "";
    size_t i;
    json_t *step;
    json_array_foreach(json_object_get(result, "steps"), i, step) {
        if (json_score(step) != max_score(step)) {
            scores =
                format("%s %s=%g", scores, text_of(step, "id"), (double)json_score(step) / 100);
        }
    }
    return json_score(result) == 0 ? "none" : *scores ? scores + 1 : "full";
}

static const char *scores_stated(const char *path) {
    const char *line = strstr(read_text(path), "// Scores: ");
    assert_non_null(line);
    line += strlen("// Scores: ");
    return format("%.*s", (int)strcspn(line, "\r\n"), line);
}

/* `file` is one that every sample has. They are graded as one class, which is quicker. */
static void assert_samples_score_as_stated(const char *lab, const char *file) {
    const char *out = scratch_folder();
    Run run = cgrade("class", format("specs/%s", lab), sample(lab, ""), "--out", out, "--no-fixes");
    assert_int_equal(run.status, 0);
    g_autoptr(GDir) folder = g_dir_open(sample(lab, ""), 0, NULL);
    const char *wrong = "";
    size_t count = 0;
    for (const char *name; (name = g_dir_read_name(folder)) != NULL; count++) {
        const char *stated = scores_stated(format("%s/%s", sample(lab, name), file));
        json_t *result = json_load_file(format("%s/students/%s.json", out, name), 0, NULL);
        assert_non_null(result);
        const char *earned = scores_earned(result);
        json_decref(result);
        if (strcmp(stated, earned) != 0) {
            wrong = format("%s\n%s/%s: stated %s, earned %s", wrong, lab, name, stated, earned);
        }
    }
    assert_true(count > 0);
    assert_string_equal(wrong, "");
}

TEST(board_samples_score_as_stated) {
    assert_samples_score_as_stated("board", "board.c");
}

TEST(ai_samples_score_as_stated) {
    assert_samples_score_as_stated("ai", "ai.c");
}

TEST(calc_samples_score_as_stated) {
    assert_samples_score_as_stated("calc", "calc.c");
    assert_int_equal(json_score(grade("calc", "reference/calc")), 1000);
}

TEST(hashmap_samples_score_as_stated) {
    assert_samples_score_as_stated("hashmap", "map.c");
}

static json_int_t cases_swept(json_t *result, const char *step) {
    return json_integer_value(json_object_get(sweep(result, step), "cases"));
}

TEST(board_reference_scores_14_of_10_on_every_board) {
    json_t *result = grade("board", "reference/board");
    assert_int_equal(json_score(result), 1400);
    assert_int_equal(max_score(result), 1000);
    assert_int_equal(cases_swept(result, "winner"), 19371);
}

TEST(ai_reference_scores_22_of_20_in_every_position) {
    json_t *result = grade("ai", "reference/ai");
    assert_int_equal(json_score(result), 2200);
    assert_int_equal(max_score(result), 2000);
    assert_int_equal(cases_swept(result, "has_won"), 2 * 19371);
    assert_int_equal(cases_swept(result, "legal_move"), 9040);
    assert_int_equal(cases_swept(result, "must_win"), 4716);
    assert_int_equal(cases_swept(result, "must_block"), 2968);
    assert_int_equal(cases_swept(result, "perfect_play"), 9040);
}

TEST(templates_build_without_warnings_and_score_nothing) {
    for (const char **lab = LIST("board", "ai", "calc", "hashmap"); *lab != NULL; lab++) {
        json_t *result = grade(*lab, format("student_template/%s", *lab));
        assert_int_equal(json_score(result), 0);
        assert_int_equal(json_array_size(json_object_get(result, "diagnostics")), 0);
    }
}

TEST(the_one_wrong_board_is_shown) {
    json_t *result = grade("ai", sample("ai", "one_wrong_board"));
    json_t *failure = json_object_get(sweep(result, "has_won"), "failure");
    assert_string_equal(text_of(failure, "call"), "hasWon(b, 'x')");
    assert_string_equal(text_of(json_array_get(json_object_get(failure, "inputs"), 0), "text"),
                        "x x x\no . o\nx x x");
}

TEST(clock_seeds_and_uninitialised_variables_give_the_same_result_twice) {
    json_t *seeded = grade("ai", sample("ai", "win_block_random"));
    json_t *garbage = grade("board", sample("board", "uninitialised"));
    g_usleep(G_USEC_PER_SEC); /* so that time() moves on */
    assert_true(json_equal(seeded, grade("ai", sample("ai", "win_block_random"))));
    assert_true(json_equal(garbage, grade("board", sample("board", "uninitialised"))));
}

TEST(the_grader_knows_nothing_of_the_game) {
    const char *words = "tic.?tac|noughts|hasWon|nextBoard|\\b[XO]_WINS|NO_WINNER|"
                        "(display|make|free)_board|play_game|all_have_value";
    Run run = run_in(NULL, LIST("grep", "-rniE", words, "grader"));
    assert_string_equal(run.out, "");
    assert_int_equal(run.status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(board_reference_scores_14_of_10_on_every_board),
        cmocka_unit_test(ai_reference_scores_22_of_20_in_every_position),
        cmocka_unit_test(templates_build_without_warnings_and_score_nothing),
        cmocka_unit_test(board_samples_score_as_stated),
        cmocka_unit_test(ai_samples_score_as_stated),
        cmocka_unit_test(calc_samples_score_as_stated),
        cmocka_unit_test(hashmap_samples_score_as_stated),
        cmocka_unit_test(the_one_wrong_board_is_shown),
        cmocka_unit_test(clock_seeds_and_uninitialised_variables_give_the_same_result_twice),
        cmocka_unit_test(the_grader_knows_nothing_of_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
