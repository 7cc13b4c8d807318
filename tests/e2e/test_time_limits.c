/* An endless loop is cut short wherever it is met again, and takes no time from other code. What is
 * asserted is which limit a call got; how long that takes is for the benchmark. */
#include "support/test.h"

/* `work` uses about that many tenths of a second of CPU time, on any machine. */
static const char WORK[] =
    "#include <sys/resource.h>\n#include <stdio.h>\n#include <unistd.h>\n"
    "static long used(void) { struct rusage u; getrusage(RUSAGE_SELF, &u);\n"
    "  return (u.ru_utime.tv_sec + u.ru_stime.tv_sec) * 1000000 + u.ru_utime.tv_usec + "
    "u.ru_stime.tv_usec; }\n"
    "void work(int tenths) { long start = used(); while (used() - start < tenths * 100000) {} }\n";

static const char FUNCTIONS[] = "int a(int n);\nint b(int n);\nint c(int n);\nint d(int n);\n";

static const char *step(const char *name, const char *keys, const char *inputs) {
    return format("- {id: %s, points: 1, %s groups: [{name: all, call: %s, every: {n: %s}}]}\n",
                  name, keys, name, inputs);
}

static const char *four_steps(void) {
    return format("%s%s%s%s", step("a", "", "[1]"), step("b", "", "[1]"), step("c", "", "[1]"),
                  step("d", "", "[1]"));
}

/* A letter for each group: `p` passed, `t` ran out its whole limit, `c` was cut short, `d` met the
 * deadline, `w` was wrong. */
static const char *outcomes(const char *limits, const char *steps, const char *source) {
    const char *spec = scratch_folder();
    write_file(spec, "template/lab.h", FUNCTIONS);
    write_file(spec, "template/lab.c", "");
    write_file(
        spec, "reference/lab.c",
        "int a(int n) { return n; }\nint b(int n) { return n; }\n"
        "int c(int n) { return n; }\nint d(int n) { return n; }\nint main(void) { return 0; }\n");
    write_file(spec, "spec.yaml",
               format("format: 1\nname: lab\ntemplate: template\nreference: reference\n"
                      "submit: lab.c\nlimits: %s\nsteps:\n%s",
                      limits, steps));
    json_t *result = grade_json(
        spec, write_file(scratch_folder(), "lab.c", format("%s%s%s", FUNCTIONS, WORK, source)));
    const char *letters = "";
    size_t i = 0;
    json_t *entry = NULL;
    json_array_foreach(json_object_get(result, "steps"), i, entry) {
        g_autofree char *text = json_dumps(entry, 0);
        const char *letter = json_score(entry) == 100            ? "p"
                             : strstr(text, "sooner than usual") ? "c"
                             : strstr(text, "_limit\"")          ? "t"
                             : strstr(text, "\"deadline\"")      ? "d"
                                                                 : "w";
        letters = format("%s%s", letters, letter);
    }
    return letters;
}

#define LIMITS "{cpu: 0.6, wall: 0.6}"

TEST(endless_functions_take_no_time_from_a_slow_one) {
    assert_string_equal(
        outcomes(LIMITS, four_steps(),
                 "int a(int n) { for (;;); } int b(int n) { for (;;) work(1); }\n"
                 "int c(int n) { for (;;) pause(); } int d(int n) { work(3); return n; }\n"),
        "tttp");
}

TEST(a_stuck_function_is_cut_short_whoever_calls_it) {
    assert_string_equal(
        outcomes(LIMITS, four_steps(),
                 "int a(int n) { while (n == 1); return n; }\nint b(int n) { return a(n); }\n"
                 "int c(int n) { work(3); return a(2) - 1; }\nint d(int n) { return b(n); }\n"),
        "tcpc");
    assert_string_equal(
        outcomes(LIMITS, four_steps(),
                 "int a(int n) { sleep(99); return n; }\nint b(int n) { return a(n); }\n"
                 "int c(int n) { return n; }\nint d(int n) { return b(n); }\n"),
        "tcpc");
}

TEST(a_stuck_helper_costs_two_limits_however_many_call_it) {
    assert_string_equal(outcomes(LIMITS, four_steps(),
                                 "static int h(int n) {\nfor (;;);\n}\nint a(int n) { return h(n); "
                                 "}\nint b(int n) { return h(n); }\n"
                                 "int c(int n) { return h(n); }\nint d(int n) { return h(n); }\n"),
                        "ttcc");
}

TEST(a_slow_helper_is_not_blamed_for_a_caller_that_never_stops) {
    assert_string_equal(
        outcomes(LIMITS, four_steps(),
                 "int a(int n) { for (;;) work(3); }\nint b(int n) { for (;;) work(3); }\n"
                 "int c(int n) { work(3); return n; }\nint d(int n) { return n; }\n"),
        "ttpp");
}

TEST(a_caller_gets_its_whole_limit_back_when_it_borrows) {
    const char *steps = format("%s%s", step("b", "borrow: a,", "[1]"), step("a", "", "[1]"));
    assert_string_equal(outcomes(LIMITS, steps,
                                 "int a(int n) { return 0; }\n"
                                 "int b(int n) { while (a(n) != n); work(3); return n; }\n"),
                        "pw");
}

TEST(a_program_is_cut_short_only_in_the_loop_that_is_stuck) {
    const char *steps = "";
    for (int i = 1; i <= 4; i++) {
        steps = format("%s- {id: s%d, points: 1, groups: [{name: a, program: true, cases: [{stdin: "
                       "'%d'}]}]}\n",
                       steps, i, i);
    }
    assert_string_equal(outcomes(LIMITS, steps,
                                 "int main(void) {\nint n = 0;\nwhile (scanf(\"%d\", &n) == 1) {\n"
                                 "while (n < 4);\nfor (int i = 0; i < 3; i++) work(1);\n}\n}\n"),
                        "ttcp");
}

TEST(the_last_group_gets_all_that_is_left_of_the_deadline) {
    const char *steps =
        format("%s%s%s", step("a", "", "[1]"), step("b", "", "[1]"), step("c", "", "[1]"));
    assert_string_equal(
        outcomes("{deadline: 2}", steps,
                 "int a(int n) { work(7); return n; }\nint b(int n) { work(4); return n; }\n"
                 "int c(int n) { work(6); return n; }\n"),
        "ppp");
}

TEST(a_slow_group_starves_no_other_and_gets_what_they_leave) {
    const char *source =
        "int a(int n) { work(1); return n; }\nint b(int n) { work(2); return n; }\n";
    assert_string_equal(outcomes("{deadline: 1.6}",
                                 format("%s%s", step("a", "", "1..10"), step("b", "", "[1]")),
                                 source),
                        "pp");
    assert_string_equal(outcomes("{deadline: 1}",
                                 format("%s%s", step("a", "", "1..99"), step("b", "", "[1]")),
                                 source),
                        "dp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(endless_functions_take_no_time_from_a_slow_one),
        cmocka_unit_test(a_stuck_function_is_cut_short_whoever_calls_it),
        cmocka_unit_test(a_stuck_helper_costs_two_limits_however_many_call_it),
        cmocka_unit_test(a_slow_helper_is_not_blamed_for_a_caller_that_never_stops),
        cmocka_unit_test(a_caller_gets_its_whole_limit_back_when_it_borrows),
        cmocka_unit_test(a_program_is_cut_short_only_in_the_loop_that_is_stuck),
        cmocka_unit_test(the_last_group_gets_all_that_is_left_of_the_deadline),
        cmocka_unit_test(a_slow_group_starves_no_other_and_gets_what_they_leave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
