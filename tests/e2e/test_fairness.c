/* One mistake costs one step, and what is no mistake costs nothing. */
#include "support/tiny.h"

static const char *assignment;

static json_t *expect(const char *source, const char *scores, const char *told) {
    json_t *result = tiny_grade(assignment, source);
    if (strcmp(tiny_scores(result), scores) != 0) {
        fail_msg("%s and not %s for:\n%s\n%s", tiny_scores(result), scores, source,
                 tiny_text(result));
    }
    assert_contains(tiny_text(result), told);
    return result;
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

TEST(a_habit_or_an_open_brace_is_named) {
    expect_second_fails("int second(int n) {\n    if (n > 0 and n < 9) n++;\n    return n;\n}\n",
                        "C writes &&");
    expect_second_fails(
        "int second(int n) {\n    if (n) n++;\n    else (n < 1) n--;\n    return n;\n}\n",
        "else takes no condition");
    json_t *result = expect(
        "int second(int n) {\n    if (n) {\n        n++;\n    return n;\n}\n" TINY_FIRST TINY_THIRD,
        "101", "is never closed");
    assert_contains(tiny_text(result), "\"text\": \"    if (n) {\"");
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

#define ALL TINY_FIRST TINY_SECOND TINY_THIRD
#define FLAGGED "\"needs_human\": true"

/* `text` goes between the first function and the second, at line 5. */
static json_t *expect_between(const char *text, const char *rest, const char *scores,
                              const char *told) {
    json_t *result = expect(format("%s%s%s", TINY_FIRST, text, rest), scores, told);
    assert_true(json_is_true(json_object_get(result, "did_not_compile")));
    return result;
}

static void expect_free(const char *text, const char *told) {
    assert_lacks(tiny_text(expect_between(text, TINY_SECOND TINY_THIRD, "111", told)), FLAGGED);
}

static json_t *grade_bytes(const char *spec, const char *source, size_t size) {
    const char *path = format("%s/tiny.c", scratch_folder());
    assert_true(g_file_set_contents(path, source, (gssize)size, NULL));
    return grade_json(spec, path);
}

static void expect_whole(const char *source, const char *scores, const char *told) {
    json_t *result = grade_bytes(assignment, source, strlen(source));
    assert_string_equal(tiny_scores(result), scores);
    assert_contains(tiny_text(result), told);
}

TEST(a_faulty_include_is_corrected_or_dropped) {
    static const char NEEDS_HEADER[] =
        "int first(int n) { return n + STEP; }\n" TINY_SECOND TINY_THIRD;
    expect_free("#include <conio.h>\n#include <windows.h>\n",
                "tiny.c:6: this #include was dropped");
    for (const char **line =
             LIST("#include \"Tiny.h\"", "#include \"../include/tiny.h\"",
                  "#include \"..\\lab\\tiny.h\"", "include \"tiny.h\"", "#include tiny.h");
         *line != NULL; line++) {
        expect_whole(format("%s\n%s", *line, NEEDS_HEADER), "111",
                     "tiny.c:1: this was read as #include");
    }
    expect_between("#include <stido.h>\n", "int second(int n) { return n + 3 + EOF; }\n" TINY_THIRD,
                   "111", "read as #include <stdio.h>");
}

TEST(stray_text_is_dropped) {
    expect_whole("Lab 13, section 2\n#include <stdio.h>\n" ALL, "111", "tiny.c:1: stray text");
    expect_whole("Ada\n#include <stdio.h>\n" ALL, "111", "tiny.c:1: stray text");
    expect_whole("```c\n" ALL "```\n", "111", "tiny.c:11: stray text");
    expect_free("<<<<<<< HEAD\n=======\n>>>>>>> main\n",
                "tiny.c:5: stray text was dropped, to line 7");
    expect_free("Here's the second (of three)\n", "tiny.c:5: stray text");
    expect_free("\n}\n", "tiny.c:6: stray text");
}

TEST(an_invisible_character_is_named) {
    expect_free("\xe2\x80\x8b", "tiny.c:5: a zero-width space (U+200B)");
    expect_free("\xef\xbb\xbf\n", "a byte-order mark");
    expect(ALL "\x1a", "111", "a Ctrl-Z");
    expect_second_fails("int\xc2\xa0second(int n) {\n    return n + 2;\n}\n", "a no-break space");
    static const char NUL[] = TINY_FIRST "\0\n" TINY_SECOND TINY_THIRD;
    assert_string_equal(tiny_scores(grade_bytes(assignment, NUL, sizeof NUL - 1)), "111");
}

TEST(a_declaration_gets_its_last_semicolon_or_costs_what_needs_it) {
    expect_free("struct pair { int a, b; }\n", "tiny.c:5: a ; was added");
    expect_free("int helper(int n)\n", "tiny.c:5: a ; was added");
    expect_free("int unused[] = {1 2};\n", "tiny.c:5: this does not compile, and was dropped");
    expect_free("long second(int n);\n", "tiny.c:5: this does not compile");
    expect_between("int two = ;\n",
                   "int second(int n) { return n + two; }\n"
                   "int third(int n) { int two = 2; return n + two + 1; }\n",
                   "101", "second needs 'two'");
}

/* Each of these would pass if the faulty line were simply deleted. */
TEST(what_is_dropped_gives_no_function_another_meaning) {
    static const char *const SECONDS[] = {
        "#define abs(x y) 0\nint second(int n) { return abs(n) + 2; }\n",
        "int two = 2;\nint two = 3;\nint second(int n) { return n + two; }\n",
        "#define TWO 2\n    + 1\nint second(int n) { return n + TWO; }\n",
        "define OLD\nint second(int n) {\n#ifdef OLD\n    n++;\n#endif\n    return n + 2;\n}\n",
        "#if 1 +\n" TINY_SECOND "#endif\n",
        "<<<<<<< a\n#define TWO 3\n=======\n#define TWO 2\n>>>>>>> b\n"
        "int second(int n) { return n + TWO; }\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(SECONDS); i++) {
        expect_between(SECONDS[i], TINY_THIRD, "101", FLAGGED);
    }
}

TEST(a_damaged_heading_costs_that_function_and_no_other) {
    for (const char **heading =
             LIST("int second(int n {", "int second(int n)", "int second(int n); {",
                  "int second(int n)\n    (void)n;", "int second int n) {");
         *heading != NULL; heading++) {
        json_t *result = expect_between(format("%s\n    return n + 2;\n}\n", *heading), TINY_THIRD,
                                        "101", "second does not build");
        assert_lacks(tiny_text(result), FLAGGED);
    }
    expect("static char *at(int n {\n    return 0;\n}\n" TINY_FIRST
           "int second(int n) { return n < 0 ? *at(n) : n + 2; }\n" TINY_THIRD,
           "111", "Left out: at (tiny.c:2).");
}

TEST(a_heading_that_an_open_quote_hides_is_flagged) {
    for (const char **quote = LIST("\"", "'"); *quote != NULL; quote++) {
        expect(format("static %s int at(int n) {\n    return 0;\n}\n" TINY_FIRST
                      "int second(int n) { return n < 0 ? at(n) : n + 2; }\n" TINY_THIRD,
                      *quote),
               "101", FLAGGED);
    }
}

TEST(a_comment_that_is_left_open_is_pointed_at) {
    static const char SOURCE[] =
        TINY_FIRST "/* add two\n" TINY_SECOND "/* add three */\n" TINY_THIRD;
    json_t *result = expect(SOURCE, "111", "tiny.c:5: the comment that starts here has no */");
    assert_false(json_is_true(json_object_get(result, "did_not_compile")));
    result = tiny_grade(tiny_assignment("build: {recover: false}"), SOURCE);
    assert_string_equal(tiny_scores(result), "101");
    assert_contains(tiny_text(result), "tiny.c:5: the comment that starts here");
    expect_second_fails("int second(int n) {\n    /* add two\n    return n + 2;\n}\n", "has no */");
    /* What is hidden on purpose stays hidden. */
    expect(ALL "/* old\nint third(int n) {\n    return 0;\n}\n", "111", "at the end of the file");
    expect(TINY_FIRST "/*\n" TINY_SECOND "/* no good */\n*/\n" TINY_THIRD, "101",
           "second is missing");
}

TEST(a_wrong_heading_is_found_without_the_header) {
    static const char SOURCE[] = "int first(const int n) { return n + 1; }\n"
                                 "double second(double n) { return n + 2; }\n"
                                 "int third(int n) { return second(n) + 1; }\n";
    expect_whole(SOURCE, "101", "this heading must be 'int second(int n)'");
    expect_whole(format("%s#include \"tiny.h\"\n", SOURCE), "100", "second does not build");
}

TEST(many_errors_need_few_rounds_and_the_limit_is_named) {
    const char *functions = "";
    const char *declarations = "";
    for (int i = 0; i < 60; i++) {
        functions = format("%sint unused%d(void) {\n    return x;\n}\n", functions, i);
        declarations = format("%sint unused%d = x;\n", declarations, i);
    }
    expect(format("%s%s", functions, ALL), "111", "and 48 more");
    assert_contains(tiny_text(expect(format("%s%s", declarations, ALL), "000", "after 40 rounds")),
                    FLAGGED);
}

TEST(a_name_in_two_files_costs_what_needs_it) {
    const char *spec = tiny_assignment("");
    g_autoptr(GString) text = g_string_new(read_text(format("%s/spec.yaml", spec)));
    g_string_replace(text, "submit: tiny.c", "submit: [tiny.c, more.c]", 1);
    write_file(spec, "spec.yaml", text->str);
    write_file(spec, "template/more.c", "int spare;\n");
    write_file(spec, "reference/more.c", "int spare;\n");
    const char *folder = scratch_folder();
    write_file(folder, "tiny.c", TINY_FIRST TINY_SECOND);
    write_file(folder, "more.c", TINY_SECOND TINY_THIRD);
    json_t *result = grade_json(spec, folder);
    assert_string_equal(tiny_scores(result), "101");
    assert_contains(tiny_text(result), "second is defined in two files");
}

TEST(a_spec_can_turn_salvaging_off) {
    const char *spec = tiny_assignment("build: {recover: false}");
    for (const char **slip =
             LIST("int unused(int n) { return n }\n", "#include <conio.h>\n", "\x1a");
         *slip != NULL; slip++) {
        json_t *result = tiny_grade(spec, format("%s%s", ALL, *slip));
        assert_string_equal(tiny_scores(result), "000");
        assert_contains(tiny_text(result), FLAGGED);
    }
}

TEST(a_spec_can_charge_for_code_that_does_not_compile) {
    static const char UNUSED[] = ALL "int unused(void) { return x; }\n";
    json_t *result = expect(UNUSED, "111", "does not compile as it was handed in");
    assert_int_equal(json_score(result), 300);
    const char *costly = tiny_assignment("build_errors: 0.5\nbuild: {forbid: abs}");
    assert_int_equal(json_score(tiny_grade(costly, UNUSED)), 250);
    assert_int_equal(json_score(tiny_grade(costly, ALL)), 300);
    assert_int_equal(json_score(tiny_grade(costly, ALL "int unused(int n) { return abs(n); }\n")),
                     300);
    assert_int_equal(json_score(tiny_grade(tiny_assignment("build_errors: fail"), UNUSED)), 0);
}

/* The wrapper is a working gcc, except on a file that says CRASH. */
TEST(a_compiler_that_crashes_gives_no_mark) {
    static const char *const CRASHES[] = {
        "kill -SEGV $$", "echo 'tiny.c:2:1: internal compiler error: oops'; exit 4",
        "echo 'gcc: fatal error: Killed signal terminated program cc1'; exit 1"};
    for (size_t i = 0; i < G_N_ELEMENTS(CRASHES); i++) {
        const char *folder = scratch_folder();
        const char *compiler =
            write_file(folder, "bin/cc",
                       format("#!/bin/sh\nif grep -qs CRASH tiny.c; then %s; fi\nexec gcc \"$@\"\n",
                              CRASHES[i]));
        assert_int_equal(run_in(NULL, LIST("chmod", "-R", "a+rx", folder)).status, 0);
        const char *spec = tiny_assignment(format("build: {compiler: %s}", compiler));
        Run run =
            cgrade("grade", spec, write_file(scratch_folder(), "tiny.c", "/* CRASH */\n" ALL));
        assert_int_equal(run.status, 3);
        assert_contains(run.err, "cgrade: the compiler ");
        assert_string_equal(tiny_scores(tiny_grade(spec, ALL)), "111");
    }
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
        cmocka_unit_test(a_habit_or_an_open_brace_is_named),
        cmocka_unit_test(a_wrong_heading_costs_that_function),
        cmocka_unit_test(what_does_not_exist_costs_the_function_that_uses_it),
        cmocka_unit_test(each_of_several_errors_is_charged_once),
        cmocka_unit_test(a_faulty_include_is_corrected_or_dropped),
        cmocka_unit_test(stray_text_is_dropped),
        cmocka_unit_test(an_invisible_character_is_named),
        cmocka_unit_test(a_declaration_gets_its_last_semicolon_or_costs_what_needs_it),
        cmocka_unit_test(what_is_dropped_gives_no_function_another_meaning),
        cmocka_unit_test(a_damaged_heading_costs_that_function_and_no_other),
        cmocka_unit_test(a_heading_that_an_open_quote_hides_is_flagged),
        cmocka_unit_test(a_comment_that_is_left_open_is_pointed_at),
        cmocka_unit_test(a_wrong_heading_is_found_without_the_header),
        cmocka_unit_test(many_errors_need_few_rounds_and_the_limit_is_named),
        cmocka_unit_test(a_name_in_two_files_costs_what_needs_it),
        cmocka_unit_test(a_spec_can_turn_salvaging_off),
        cmocka_unit_test(a_spec_can_charge_for_code_that_does_not_compile),
        cmocka_unit_test(a_compiler_that_crashes_gives_no_mark),
        cmocka_unit_test(braces_in_comments_strings_and_conditionals_mislead_nothing),
        cmocka_unit_test(helpers_may_have_libcs_names),
        cmocka_unit_test(limits_hold_for_each_call_and_not_for_their_sum),
        cmocka_unit_test(the_first_failure_is_shown_even_if_a_later_case_crashes),
        cmocka_unit_test(state_that_carries_over_is_named),
        cmocka_unit_test(clocks_and_process_ids_are_the_same_on_every_run),
        cmocka_unit_test(clang_finds_an_overrun_of_a_global_array),
        cmocka_unit_test(code_that_cannot_be_loaded_is_charged_only_if_the_reference_can),
        cmocka_unit_test(a_function_that_is_defined_twice_costs_only_itself),
        cmocka_unit_test(provided_code_and_the_students_may_share_names_and_need_each_other),
        cmocka_unit_test(forbidden_functions_are_found_behind_macros_and_not_inside_names),
        cmocka_unit_test(an_argument_is_no_copy_and_an_output_that_the_reference_leaves_is_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
