/* The board assignment's dialogue check: what it forgives, and the reason for what it does not. */
#include "support/test.h"

const char *follows_dialogue(const char *input, const char *output, const char *errors,
                             const char *expected_output);

#include "../../specs/board/dialogue.c" // NOLINT(bugprone-suspicious-include): in no library

#define BOARD(a, b, c, d) "  " #a "  |  " #b "\n-----+-----\n  " #c "  |  " #d "\n"
#define ASK(player) "Player " #player ", enter row and column: "
#define START BOARD(-, -, -, -)
#define FIRST BOARD(-, x, -, -)
#define SECOND BOARD(-, x, o, -)
#define LAST BOARD(-, x, o, x)
#define TAKEN "That square is taken.\n"
#define BAD "Enter two numbers from 0 to 1.\n"
#define X_WON "Player x wins!\n"

static const char *const INPUT = "0 1\n0 1\nword\n1 0\n1 1\n";
static const char *const RIGHT = START ASK(x)
FIRST ASK(o)
TAKEN FIRST ASK(o)
BAD ASK(o)
SECOND ASK(x)
LAST X_WON;

/* The verdict on the right game with every `from` changed to `to`; "" if it is accepted. */
static const char *verdict_with(const char *from, const char *to) {
    g_autoptr(GString) output = g_string_new(RIGHT);
    assert_true(g_string_replace(output, from, to, 0) > 0);
    const char *verdict = follows_dialogue(INPUT, output->str, "", RIGHT);
    return verdict != NULL ? verdict : "";
}

TEST(layout_does_not_count) {
    assert_string_equal(verdict_with("\n", " \r\n\n"), "");
    assert_string_equal(verdict_with("column: ", "column:\n"), "");
    assert_string_equal(verdict_with("\nPlayer", "Player"), "");
    assert_string_equal(verdict_with(X_WON, "Player x wins!"), "");
    assert_string_equal(verdict_with(TAKEN FIRST, TAKEN), "");
    assert_string_equal(verdict_with(BAD, BAD FIRST), "");
}

TEST(any_message_will_do_for_a_taken_square) {
    assert_string_equal(verdict_with(TAKEN, "Player x has it. Player o, enter another: "), "");
    assert_string_equal(verdict_with(TAKEN FIRST, FIRST "?"), "");
    assert_null(follows_dialogue("0 1\n0 1\n", START ASK(x) FIRST ASK(o) ASK(o), "Taken.",
                                 START ASK(x) FIRST ASK(o) TAKEN FIRST ASK(o)));
}

TEST(debug_prints_do_not_count) {
    assert_string_equal(verdict_with("column: ", "column: x | o | Player"), "");
    assert_string_equal(verdict_with("Player", "  -> checking\nrow 0Player"), "");
    assert_string_equal(verdict_with(X_WON, X_WON "freeing"), "");
    assert_null(follows_dialogue("0 0\n", "  -\n  -> open\n" ASK(x) "  x\n  over\n" X_WON, "",
                                 "  -\n" ASK(x) "  x\n" X_WON));
}

TEST(boards_are_judged) {
    assert_contains(verdict_with(START, ""), "At the start, this board should be shown");
    assert_contains(verdict_with(LAST, ""), "(line 5 of the input), this board should be shown");
    assert_contains(verdict_with(LAST, LAST SECOND), "but you showed");
    assert_contains(verdict_with(TAKEN FIRST, TAKEN BOARD(-, o, -, -)),
                    "After o typed \"0 1\" (line 2 of the input), the board should be:\n" FIRST);
    assert_non_null(
        follows_dialogue("0 0\n", "  -\n" ASK(x) "  -\n" X_WON, "", "  -\n" ASK(x) "  x\n" X_WON));
}

TEST(prompts_are_judged) {
    assert_contains(verdict_with(FIRST ASK(o) BAD, FIRST ASK(x) BAD),
                    "player o should be asked again, but you asked player x");
    assert_contains(verdict_with("enter row", "enter a row"), "At the start, you should ask");
    assert_contains(verdict_with(X_WON, X_WON ASK(o)), "the game is over, but you asked player o");
    assert_contains(verdict_with(ASK(x) LAST, ""), "the game should go on");
}

TEST(refusals_are_judged) {
    assert_contains(verdict_with(TAKEN, "\n"), "there was no message");
    assert_contains(verdict_with(TAKEN, FIRST), "there was no message");
    assert_contains(verdict_with("0 to 1", "0 to 2"),
                    "should say \"Enter two numbers from 0 to 1.");
}

TEST(the_ending_is_judged) {
    assert_contains(verdict_with("x wins", "o wins"), "but you printed \"Player o wins!\"");
    assert_contains(verdict_with(X_WON, X_WON "It's a draw!"), "but you printed \"It's a draw!\"");
    assert_contains(verdict_with(X_WON, ""), "should end with the board and then");
    assert_contains(verdict_with(LAST X_WON, X_WON LAST), "should end with the board and then");
    assert_contains(follows_dialogue("", START ASK(x) "Player \x7f wins!", "", START ASK(x)),
                    "At the end of the input, the game should stop quietly");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(layout_does_not_count),
        cmocka_unit_test(any_message_will_do_for_a_taken_square),
        cmocka_unit_test(debug_prints_do_not_count),
        cmocka_unit_test(boards_are_judged),
        cmocka_unit_test(prompts_are_judged),
        cmocka_unit_test(refusals_are_judged),
        cmocka_unit_test(the_ending_is_judged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
