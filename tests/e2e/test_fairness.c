/* One mistake costs one step, and what is no mistake costs nothing. */
#include "support/tiny.h"

static const char *assignment;

static void expect(const char *source, const char *scores, const char *told) {
    json_t *result = tiny_grade(assignment, source);
    if (strcmp(tiny_scores(result), scores) != 0) {
        fail_msg("%s and not %s for:\n%s\n%s", tiny_scores(result), scores, source,
                 tiny_text(result));
    }
    assert_contains(tiny_text(result), told);
}

static void expect_second_fails(const char *second, const char *told) {
    expect(format("%s%s%s", TINY_FIRST, second, TINY_THIRD), "101", told);
}

TEST(an_error_in_a_body_costs_that_function) {
    expect_second_fails("int second(int n) {\n    return m + 2;\n}\n", "m is not declared here");
    expect_second_fails("int second(int n) {\n    puts(\"open);\n    return n + 2;\n}\n",
                        "second does not build");
    expect_second_fails("int second(int n) {\n    return (n + 2;\n}\n", "A closing ) is probably");
    expect_second_fails("int second(int n) {\n    return n \xe2\x80\x93 2;\n}\n",
                        "second does not build");
    expect_second_fails("#define BAD(x) x +* +\nint second(int n) {\n    return BAD(n);\n}\n",
                        "second does not build");
    expect_second_fails("int second(int n) {\n#include \"absent.h\"\n    return n + 2;\n}\n",
                        "no header called absent.h");
}

TEST(braces_that_do_not_pair_up_cost_that_function) {
    expect_second_fails("int second(int n) {\n    if (n) {\n        n++;\n    return n + 2;\n}\n",
                        "do not pair up");
    expect_second_fails("int second(int n) {\n    return n + 2;\n\n", "do not pair up");
    expect_second_fails(
        "int second(int n) {\n    if (n)\n        n++;\n    }\n    return n + 2;\n}\n",
        "second does not build");
    expect_second_fails("int second(int n) {\n    return n + 2;\n}\n}\n", "do not pair up");
}

TEST(a_wrong_heading_costs_that_function) {
    expect_second_fails("long second(long n) {\n    return n + 2;\n}\n",
                        "Copy the heading from the header");
    expect_second_fails("static int second(int n) {\n    return n + 2;\n}\n",
                        "second does not build");
    expect_second_fails("int secnod(int n) {\n    return n + 2;\n}\n", "Is secnod meant to be it?");
}

TEST(what_does_not_exist_costs_the_function_that_uses_it) {
    expect_second_fails("int second(int n) {\n    return n < 0 ? absent(n) : n + 2;\n}\n",
                        "Your code uses absent");
    expect_second_fails("extern int two;\nint second(int n) {\n    return n + two;\n}\n",
                        "Your code uses two");
    expect_second_fails(
        "static int two(void) {\n    return 2\n}\nint second(int n) {\n    return n + two();\n}\n",
        "second needs two, which does not build");
}

TEST(each_of_several_errors_is_charged_once) {
    expect("int first(int n) { return n + 1 }\nint second(int n) { return n + 2; }\nint third(int "
           "n) { return x; }\n",
           "010", "third does not build");
    expect(TINY_FIRST TINY_SECOND TINY_THIRD "int main(void) {\n    first(1)\n}\n", "111",
           "A semicolon");
}

TEST(an_error_outside_any_function_stops_everything) {
    expect("#include <stido.h>\n" TINY_FIRST TINY_SECOND TINY_THIRD, "000",
           "There is no header called stido.h");
}

TEST(a_spec_can_turn_salvaging_off) {
    json_t *result = tiny_grade(tiny_assignment("build: {recover: false}"),
                                TINY_FIRST "int second(int n) { return n }\n" TINY_THIRD);
    assert_string_equal(tiny_scores(result), "000");
}

TEST(braces_in_comments_strings_and_conditionals_mislead_nothing) {
    expect("/* { */ static const char *text = \"}\";\n"
           "int first(int n) { // }\n    return n + 1 + (text[0] != '}');\n}\n"
           "int second(int n) {\n#define THREE 3\n    return n +;\n}\n"
           "int third(int n) {\n    return n + THREE;\n}\n",
           "101", "second does not build");
    expect("int first(int n) {\n#if 1\n    if (n >= 0) {\n#else\n    if (n > 0) {\n#endif\n        "
           "n++;\n    }\n    return n;\n}\n"
           "int second(int n) {\n    return n +;\n}\n" TINY_THIRD,
           "101", "second does not build");
}

TEST(helpers_may_have_libcs_names) {
    expect("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
           "int index(int n) { return n + 1; }\nint write(int n) { return n + 2; }\n"
           "int random(int n) { return n + 3; }\n"
           "int first(int n) { return index(n); }\nint second(int n) { return write(n); }\n"
           "int third(int n) { return random(n); }\n",
           "111", "graded");
}

TEST(limits_hold_for_each_call_and_not_for_their_sum) {
    expect("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
           "int first(int n) { printf(\"%9000d\", n); return n + 1; }\n"
           "int second(int n) { memset(malloc(1 << 19), 1, 1 << 19); return n + 2; }\n"
           "int third(int n) { if (n == 150) printf(\"%70000d\", n); return n + 3; }\n",
           "110", "third(150)");
}

TEST(the_first_failure_is_shown_even_if_a_later_case_crashes) {
    expect(TINY_FIRST TINY_SECOND
           "int third(int n) { return n == 9 ? *(volatile int *)0 : n + 3 + (n == 4); }\n",
           "110", "third(4)");
}

TEST(state_that_carries_over_is_named) {
    expect_second_fails("int second(int n) {\n    static int sum;\n    return (sum += n) + 2;\n}\n",
                        "right on its own");
}

TEST(clocks_and_process_ids_are_the_same_on_every_run) {
    static const char source[] =
        "#include <stdlib.h>\n#include <sys/time.h>\n#include <time.h>\n#include <unistd.h>\n"
        "int first(int n) { srand(time(NULL) ^ getpid() ^ clock()); return rand(); }\n"
        "int second(int n) { struct timeval t; struct timespec s, u; gettimeofday(&t, 0);\n"
        "  clock_gettime(CLOCK_REALTIME, &s); timespec_get(&u, TIME_UTC); return t.tv_usec + "
        "s.tv_nsec + u.tv_nsec; }\n"
        "int third(int n) { time_t t = time(NULL); while (time(NULL) < t + 9) {} "
        "system(\"clear\"); return n + 3; }\n";
    json_t *once = tiny_grade(assignment, source);
    assert_string_equal(tiny_scores(once), "001");
    assert_string_equal(tiny_text(once), tiny_text(tiny_grade(assignment, source)));
}

TEST(clang_finds_an_overrun_of_a_global_array) {
    json_t *result = tiny_grade(tiny_assignment("build: {compiler: clang}"), TINY_FIRST TINY_SECOND
                                "int table[4];\nint *start = table;\n"
                                "int third(int n) { return n + 3 + start[4]; }\n");
    assert_string_equal(tiny_scores(result), "110");
    assert_contains(tiny_text(result), "past the end of table");
}

TEST(code_that_cannot_be_loaded_is_charged_only_if_the_reference_can) {
    expect(TINY_FIRST TINY_SECOND TINY_THIRD "__asm__(\".comm vast, 0x700000000000\");\n", "000",
           "could not be loaded");
    const char *spec = tiny_assignment("provided: broken.c");
    write_file(spec, "template/broken.c",
               "#ifdef __SANITIZE_ADDRESS__\nvoid __asan_absent(void);\n"
               "void broken(void) { __asan_absent(); }\n#endif\n");
    Run run = cgrade("grade", spec, write_file(scratch_folder(), "tiny.c", TINY_FIRST));
    assert_int_equal(run.status, 3);
    assert_contains(run.err, "not even the reference can be loaded");
}

TEST(a_function_that_is_defined_twice_costs_only_itself) {
    expect_second_fails("int second(int n) {\n    return 0;\n}\n" TINY_SECOND,
                        "second is defined twice");
}

TEST(provided_code_and_the_students_may_share_names_and_need_each_other) {
    const char *spec = tiny_assignment("provided: driver.c");
    write_file(spec, "template/driver.c",
               "#include \"tiny.h\"\nint twice(int n) { return 2 * n; }\nint main(void) { return "
               "first(0); }\n");
    json_t *result = tiny_grade(
        spec, "int twice(int n) { return n + 2; }\nint main(void) { return 0; }\n" TINY_FIRST
              "int second(int n) { return twice(n); }\n" TINY_THIRD);
    assert_string_equal(tiny_scores(result), "111");
}

TEST(forbidden_functions_are_found_behind_macros_and_not_inside_names) {
    json_t *result =
        tiny_grade(tiny_assignment("build: {compiler: clang, forbid: [isdigit, memcpy]}"),
                   "#include <ctype.h>\nstruct big { int n[99]; };\n"
                   "static int my_memcpy(int n) { struct big a = {{n}}, b = a; return b.n[0]; }\n"
                   "int first(int n) { return my_memcpy(n) + 1; }\nint second(int n) { return n + "
                   "2 + 0 * isdigit(0); }\n" TINY_THIRD);
    assert_string_equal(tiny_scores(result), "101");
    assert_contains(tiny_text(result), "does not allow 'isdigit'");
}

static const char *pointers_assignment(void) {
    const char *spec = tiny_assignment("");
    write_file(
        spec, "template/tiny.h",
        "char *first(const char *text);\nint second(int n, char *out);\nint third(int n);\n");
    write_file(
        spec, "reference/tiny.c",
        "#include <string.h>\nchar *first(const char *text) { return strdup(text); }\n"
        "int second(int n, char *out) { return n > 0 && strcpy(out, \"yes\"); }\n" TINY_THIRD);
    write_file(spec, "spec.yaml",
               "{format: 1, name: tiny, template: template, reference: reference, submit: tiny.c,\n"
               "functions: {first: {free: free}, second: {out: 'out string [8]'}}, steps: [\n"
               "{id: first, points: 1, groups: [{name: a, call: first, cases: [{text: hi}]}]},\n"
               "{id: second, points: 1, groups: [{name: a, call: second, every: {n: 0..1}}]},\n"
               "{id: third, points: 1, groups: [{name: a, call: third, every: {n: 0..1}}]}]}\n");
    return spec;
}

TEST(an_argument_is_no_copy_and_an_output_that_the_reference_leaves_is_free) {
    json_t *result =
        tiny_grade(pointers_assignment(),
                   "#include <string.h>\nchar *first(const char *text) { return (char *)text; }\n"
                   "int second(int n, char *out) { *out = '?'; return n > 0 && strcpy(out, "
                   "\"yes\"); }\n" TINY_THIRD);
    assert_string_equal(tiny_scores(result), "011");
    assert_contains(tiny_text(result), "is not a copy");
}

int main(void) {
    assignment = tiny_assignment("limits: {output: 64 KB, memory: 64 MB}");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_error_in_a_body_costs_that_function),
        cmocka_unit_test(braces_that_do_not_pair_up_cost_that_function),
        cmocka_unit_test(a_wrong_heading_costs_that_function),
        cmocka_unit_test(what_does_not_exist_costs_the_function_that_uses_it),
        cmocka_unit_test(each_of_several_errors_is_charged_once),
        cmocka_unit_test(an_error_outside_any_function_stops_everything),
        cmocka_unit_test(a_spec_can_turn_salvaging_off),
        cmocka_unit_test(braces_in_comments_strings_and_conditionals_mislead_nothing),
        cmocka_unit_test(helpers_may_have_libcs_names),
        cmocka_unit_test(limits_hold_for_each_call_and_not_for_their_sum),
        cmocka_unit_test(the_first_failure_is_shown_even_if_a_later_case_crashes),
        cmocka_unit_test(state_that_carries_over_is_named),
        cmocka_unit_test(a_function_that_is_defined_twice_costs_only_itself),
        cmocka_unit_test(provided_code_and_the_students_may_share_names_and_need_each_other),
        cmocka_unit_test(forbidden_functions_are_found_behind_macros_and_not_inside_names),
        cmocka_unit_test(an_argument_is_no_copy_and_an_output_that_the_reference_leaves_is_free),
        cmocka_unit_test(code_that_cannot_be_loaded_is_charged_only_if_the_reference_can),
        cmocka_unit_test(clang_finds_an_overrun_of_a_global_array),
        cmocka_unit_test(clocks_and_process_ids_are_the_same_on_every_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
