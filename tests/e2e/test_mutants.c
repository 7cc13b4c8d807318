#include "support/test.h"

static const char SWEEP[] = "  - { name: sweep, call: digits, every: { n: 0..100 } }\n";

/* Some mutants of it never end, and one compiles to the same code. */
static const char REFERENCE[] = "// Counts digits.\r\n"
                                "int digits(unsigned n) {\r\n"
                                "    int count = 1;\r\n"
                                "    (void)n;\r\n"
                                "    while (n >= 10) {\r\n"
                                "        n =\r\n"
                                "            n / 10;\r\n"
                                "        count++;\r\n"
                                "    }\r\n"
                                "    return count;\r\n"
                                "}\r\n";

static Run check(const char *reference, const char *rest, const char *checks) {
    const char *folder = scratch_folder();
    write_file(folder, "reference/digits.c", reference);
    write_file(folder, "template/digits.c", "int digits(unsigned n) { return -(int)n; }\n");
    if (checks != NULL) {
        write_file(folder, "checks.c", checks);
    }
    write_file(folder, "spec.yaml",
               format("format: 1\nname: digits\ntemplate: template\nreference: reference\n"
                      "submit: digits.c\nlimits: { cpu: 1 }\nsteps:\n- id: digits\n  points: 1\n"
                      "  groups:\n  - { name: example, call: digits, cases: [{ n: 42 }] }\n%s",
                      rest));
    return run_in(folder, LIST(cgrade_path(), "check", ".", "--mutants", "-j", "2"));
}

TEST(a_sweep_kills_every_mutant) {
    Run run = check(REFERENCE, SWEEP, NULL);
    assert_contains(run.out, "Mutants: 11 killed, 0 excused, 0 survived. Skipped: 1 with the same");
    assert_int_equal(run.status, 0);
}

TEST(without_it_survivors_are_shown_unless_excused) {
    Run run = check(REFERENCE,
                    "excuses:\n"
                    "- { line: 'n / 10;', reason: any change }\n"
                    "- { line: 'while (n >= 10) {', becomes: 'while (n >= 9) {', reason: one }\n"
                    "- { line: 'return 0;', reason: stale }\n",
                    NULL);
    assert_contains(run.out, "\nreference/digits.c:5: this change keeps full marks\n"
                             "-    while (n >= 10) {\n"
                             "+    while (n > 10) {\n");
    assert_lacks(run.out, "n >= 9");
    assert_contains(run.out, "3 excused, 2 survived");
    assert_contains(run.out, "spec.yaml:15:3: note: this excuse matches no survivor");
    assert_lacks(run.out, "spec.yaml:14");
    assert_int_equal(run.status, 1);
}

TEST(a_mutant_that_is_only_slow_survives) {
    Run run = check("#include <time.h>\n"
                    "#define DAWDLE() while (clock() < CLOCKS_PER_SEC * 2 / 5)\n"
                    "int digits(unsigned n) {\n"
                    "    if (n) return\n"
                    "        sizeof(short);\n"
                    "    DAWDLE();\n"
                    "    return sizeof(short);\n"
                    "}\n",
                    "", NULL);
    assert_contains(run.out, "-    if (n) return\n-        sizeof(short);\n+    if (n) ;\n");
}

TEST(a_mutant_that_crashes_a_check_is_a_problem) {
    Run run = check("int digits(unsigned n) { return n > 9; }\n",
                    "  - { name: checked, call: digits, check: fragile, cases: [{ n: 9 }] }\n",
                    "const char *fragile(int result) {\n"
                    "    if (result > 0) __builtin_trap();\n"
                    "    return result == 0 ? 0 : \"no\";\n}\n");
    assert_contains(run.out, "digits.c:1: this change leaves a submission ungraded: ");
    assert_int_equal(run.status, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_kills_every_mutant),
        cmocka_unit_test(without_it_survivors_are_shown_unless_excused),
        cmocka_unit_test(a_mutant_that_is_only_slow_survives),
        cmocka_unit_test(a_mutant_that_crashes_a_check_is_a_problem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
