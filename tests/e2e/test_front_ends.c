/* A whole game through each front end of the handouts, with a simple player and with the template.
 * The player takes the first open square from the bottom left, going up each column. */
#include "support/browser.h"
#include "support/test.h"

enum { PATIENCE_POLLS = 600, POLL_MICROSECONDS = 100 * 1000 };

static const char PLAYER[] = "#include \"ai.h\"\n"
                             "bool hasWon(Board b, char p) {\n"
                             "    bool won = false;\n"
                             "    for (int i = 0; i < 3; i++) {\n"
                             "        won |= b[i][0] == p && b[i][1] == p && b[i][2] == p;\n"
                             "        won |= b[0][i] == p && b[1][i] == p && b[2][i] == p;\n"
                             "    }\n"
                             "    return won || (b[1][1] == p && b[0][0] == p && b[2][2] == p) ||\n"
                             "           (b[1][1] == p && b[0][2] == p && b[2][0] == p);\n"
                             "}\n"
                             "Column *nextBoard(Board b, char p) {\n"
                             "    int i = 0;\n"
                             "    while (b[i / 3][i % 3] != ' ') i++;\n"
                             "    b[i / 3][i % 3] = p;\n"
                             "    return b;\n"
                             "}\n"
                             "int main(void) { return 1; }\n";

static const char UNCHANGED[] = "Illegal move: nextBoard(b, 'o') left the board unchanged.";

static const char *playing, *untouched, *tmux_socket;

static const char *hand_out(const char *spec) {
    const char *folder = scratch_folder();
    assert_int_equal(cgrade("handout", spec, "--out", folder).status, 0);
    return folder;
}

static int set_up(void **state G_GNUC_UNUSED) {
    g_unsetenv("MAKEFLAGS");
    g_unsetenv("CFLAGS");
    g_unsetenv("TMUX");
    playing = hand_out("specs/ai");
    untouched = hand_out("specs/ai");
    write_file(playing, "ai.c", PLAYER);
    return 0;
}

static Run make_in(const char *folder, const char *input, const char *target, const char *setting) {
    write_file(folder, "typed", input);
    return run_in(folder, LIST("sh", "-c", "exec make -s \"$@\" <typed", "sh", target, setting));
}

TEST(the_two_player_game_is_played_at_two_sizes) {
    const char *folder = hand_out("specs/board");
    write_file(folder, "board.c", read_text("reference/board/board.c"));
    assert_contains(make_in(folder, "0 0\n1 0\n0 1\n1 1\n0 2\n", "play", NULL).out,
                    "Player x wins!");
    assert_contains(make_in(folder, "2 2\n0 0\n1 0\n0 1\n", "play", "N=2").out, "from 0 to 1.");
    assert_contains(make_in(folder, "", "play", "N=0").err, "N must be a number");
}

TEST(the_player_plays_itself) {
    Run run = make_in(playing, "", "selfplay", NULL);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "o takes b[0][1].\n\n  2 | . . .\n  1 | o . .\n  0 | x . .\n");
    assert_contains(run.out, "  2 | x o .\n  1 | o x .\n  0 | x o x\n");
    assert_true(g_str_has_suffix(run.out, "x wins, says hasWon.\n"));
}

TEST(each_illegal_move_is_named) {
    const char *const faults[][2] = {
        {"b[0][0] = b[1][1] = p; return b;", "changed more than one square"},
        {"b[0][0] = p; return b;", "nextBoard(b, 'o') changed a square that was taken"},
        {"b[0][0] = '?'; return b;", "other than that player's mark"},
        {"b[0][0] = p; return 0;", "did not return b itself"},
    };
    const char *folder = hand_out("specs/ai");
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        write_file(folder, "ai.c",
                   format("#include \"ai.h\"\nbool hasWon(Board b, char p) { return 0; }\n"
                          "Column *nextBoard(Board b, char p) { %s }\n",
                          faults[i][0]));
        Run run = run_in(folder, LIST("make", "-Bs", "selfplay", "SANITIZE="));
        assert_int_not_equal(run.status, 0);
        assert_contains(run.out, faults[i][1]);
    }
    assert_contains(make_in(untouched, "", "selfplay", NULL).out, "left the board unchanged");
}

TEST(a_person_plays_in_plain_text) {
    Run run = make_in(playing, "word\n3 0\n2 0\n0 0\n2,1\n2 2\n", "play", NULL);
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Enter two numbers");
    assert_contains(run.out, "That square is taken.");
    assert_contains(run.out, "  2 | . . x\n  1 | o . x\n  0 | o . x\n");
    assert_contains(run.out, "x wins");
    assert_contains(make_in(playing, "2 0\n2 1\n", "play", "FIRST=computer").out, "o wins");
    assert_contains(make_in(playing, "0 1\n1 0\n1 1\n2 0\n2 2\n", "play", NULL).out, "draw");
    assert_int_equal(make_in(playing, "", "play", NULL).status, 0);
    assert_contains(make_in(untouched, "1 1\n", "play", NULL).out, UNCHANGED);
}

TEST(missing_ncurses_stops_only_the_full_screen) {
    const char *nowhere = format("PKG_CONFIG_LIBDIR=%s", scratch_folder());
    Run run = run_in(untouched, LIST("env", nowhere, "make", "-sk", "fullscreen", "web"));
    assert_int_not_equal(run.status, 0);
    assert_contains(run.err, "needs ncurses");
    assert_contains(run.out, "game.html");
}

#define tmux(...) run_in(NULL, LIST("tmux", "-S", tmux_socket, "-f", "/dev/null", __VA_ARGS__))

static const char *await_screen(const char *text) {
    const char *screen = "";
    for (int i = 0; i < PATIENCE_POLLS && strstr(screen, text) == NULL; i++) {
        g_usleep(POLL_MICROSECONDS);
        screen = tmux("capture-pane", "-p").out;
    }
    assert_contains(screen, text);
    return screen;
}

static void open_full_screen(const char *folder) {
    tmux_socket = format("%s/socket", scratch_folder());
    Run run = tmux("new-session", "-d", "-x", "80", "-y", "24", "-c", folder, "sh", "-c",
                   "make -s fullscreen; echo Status $?; read -r line");
    assert_int_equal(run.status, 0);
    await_screen("Your move.");
}

static int close_full_screen(void **state G_GNUC_UNUSED) {
    tmux("kill-server");
    return 0;
}

/* Reports a click as the terminal would, in the encoding that the program asked for. */
static void click(int x, int y) {
    int column = 30 + 10 * x;
    int row = 15 - 4 * y;
    bool is_sgr = tmux("display-message", "-p", "#{mouse_sgr_flag}").out[0] == '1';
    tmux("send-keys", "-l",
         is_sgr ? format("\033[<0;%d;%dM\033[<0;%d;%dm", column, row, column, row)
                : format("\033[M %c%c\033[M#%c%c", 32 + column, 32 + row, 32 + column, 32 + row));
}

TEST(a_person_plays_on_the_full_screen_with_keys_and_mouse) {
    open_full_screen(playing);
    tmux("send-keys", "Right", "Right", "Enter", "Enter");
    await_screen("That square is taken.");
    tmux("send-keys", "Up", "Space", "Down", "Down", "Enter");
    await_screen("x wins");
    tmux("send-keys", "c");
    await_screen("Your move.");
    click(0, 0);
    await_screen("That square is taken.");
    click(2, 2);
    await_screen("[ x ]");
    click(1, 1);
    await_screen("o wins");
    tmux("send-keys", "q");
    await_screen("Status 0");
}

TEST(the_full_screen_names_an_illegal_move) {
    open_full_screen(untouched);
    click(1, 1);
    await_screen(UNCHANGED);
}

static const char *status_after(Browser *browser, const char *const *squares) {
    for (; *squares != NULL; squares++) {
        browser_press(browser, format("[aria-label^='%s']", *squares));
    }
    return browser_eval(browser, "document.getElementById('status').textContent");
}

static const char *marked_line(Browser *browser) {
    return browser_eval(browser, "[...document.querySelectorAll('#board .line')]"
                                 ".map(e => e.ariaLabel.split(':')[0])");
}

static void play_to_each_ending(Browser *browser) {
    assert_string_equal(status_after(browser, LIST("top right", "bottom left")),
                        "o took the bottom left. Your move.");
    assert_string_equal(status_after(browser, LIST("middle right", "bottom right", "top left")),
                        "You made a line: x wins!");
    assert_string_equal(marked_line(browser), "top right,middle right,bottom right");
    assert_string_equal(browser_eval(browser, "document.querySelectorAll('#board svg').length"),
                        "5");
    browser_press(browser, "#computer-starts");
    assert_string_equal(status_after(browser, LIST("top right", "middle right")),
                        "The computer made a line: o wins.");
    assert_string_equal(marked_line(browser), "top left,middle left,bottom left");
    browser_press(browser, "#you-start");
    assert_string_equal(status_after(browser, LIST("middle left", "bottom centre", "middle centre",
                                                   "bottom right", "top right")),
                        "It's a draw.");
    assert_string_equal(marked_line(browser), "");
}

static void play_with_arrows(Browser *browser) {
    browser_press(browser, "#you-start");
    for (const char *const *key =
             LIST("ArrowDown", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown",
                  "ArrowLeft", "ArrowLeft", "Enter");
         *key != NULL; key++) {
        browser_key(browser, *key);
    }
    assert_string_equal(browser_eval(browser, "document.activeElement.ariaLabel"),
                        "middle left: x");
}

TEST(a_person_plays_on_the_web_page) {
    const char *hasty = hand_out("specs/ai");
    write_file(hasty, "ai.c",
               format("#include \"ai.h\"\nbool hasWon(Board b, char p) { return true; }\n%s",
                      strstr(PLAYER, "Column *nextBoard")));
    assert_int_equal(make_in(hasty, "", "web", "SANITIZE=").status, 0);
    assert_int_equal(make_in(playing, "", "web", NULL).status, 0);
    assert_contains(make_in(untouched, "", "web", NULL).out, "game.html");
    const char *page = read_text(format("%s/build/game.html", playing));
    assert_false(g_regex_match_simple("src=|href=|url\\(|https?:", page, 0, 0));
    const Engine *const engines[] = {&CHROMIUM, &FIREFOX};
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++) {
        Browser *browser = browser_start(engines[i]);
        browser_open(browser, write_file(scratch_folder(), "alone.html", page));
        play_to_each_ending(browser);
        play_with_arrows(browser);
        browser_open(browser, format("%s/build/game.html", untouched));
        assert_string_equal(status_after(browser, LIST("middle centre")), UNCHANGED);
        browser_open(browser, format("%s/build/game.html", hasty));
        assert_string_equal(status_after(browser, LIST("top right", "middle right", "top centre")),
                            "hasWon says that x has won, but x has no full line.");
        browser_stop(browser);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_player_game_is_played_at_two_sizes),
        cmocka_unit_test(the_player_plays_itself),
        cmocka_unit_test(each_illegal_move_is_named),
        cmocka_unit_test(a_person_plays_in_plain_text),
        cmocka_unit_test(missing_ncurses_stops_only_the_full_screen),
        cmocka_unit_test_teardown(a_person_plays_on_the_full_screen_with_keys_and_mouse,
                                  close_full_screen),
        cmocka_unit_test_teardown(the_full_screen_names_an_illegal_move, close_full_screen),
        cmocka_unit_test(a_person_plays_on_the_web_page),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
