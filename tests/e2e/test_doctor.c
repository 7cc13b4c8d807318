/* `cgrade doctor` on this machine, and on ones that seem to lack something. */
#include "support/guards.h"

#include <sys/stat.h>

static Run doctor(unsigned without, const char *setting) {
    return run_without(without, LIST("/usr/bin/env", setting, cgrade_path(), "doctor"));
}

static void assert_not_ready(Run run, const char *part, const char *cause) {
    assert_int_equal(run.status, 3);
    assert_contains(run.out, format("FAILED %s", part));
    assert_contains(run.out, cause);
    assert_contains(run.out, "Not ready");
}

TEST(a_working_machine_is_ready) {
    if (!machine_has_landlock()) {
        skip();
    }
    const char *cache = scratch_folder();
    Run run = doctor(0, format("CGRADE_CACHE=%s", cache));
    assert_int_equal(run.status, 0);
    const char **parts = LIST("scratch", "landlock", "seccomp", "confinement", "compiler",
                              "  sanitizers", "  marks", "objcopy", "cache", "sim_c");
    for (const char **part = parts; *part != NULL; part++) {
        assert_contains(run.out, format("ok     %s", *part));
    }
    assert_contains(run.out, cache);
}

TEST(a_missing_protection_is_named_with_its_remedy) {
    Run run = doctor(WITHOUT_LANDLOCK | WITHOUT_USERS, "PATH=/nowhere");
    assert_contains(run.out, "no     landlock");
    assert_not_ready(run, "confinement", "run cgrade as root");
    assert_not_ready(doctor(WITHOUT_SECCOMP, "PATH=/nowhere"), "confinement",
                     "seccomp is not available");
}

TEST(a_missing_tool_or_folder_is_named) {
    Run run = doctor(0, format("PATH=%s", scratch_folder()));
    assert_not_ready(run, "compiler", "gcc: it is not installed");
    assert_not_ready(run, "objcopy", "objcopy: it is not installed");
    assert_contains(run.out, "no     sim_c");
    assert_not_ready(doctor(0, "TMPDIR=/no/such/folder"), "scratch", "/no/such/folder");
}

TEST(a_compiler_whose_sanitizer_catches_nothing_is_not_enough) {
    const char *folder = scratch_folder();
    const char *compiler =
        write_file(folder, "cc", "#!/bin/sh\nexec gcc \"$@\" -fno-sanitize=all\n");
    assert_int_equal(chmod(folder, 0755) | chmod(compiler, 0755), 0);
    Run run = doctor(0, format("CGRADE_CC=%s", compiler));
    assert_contains(run.out, "ok     compiler");
    assert_not_ready(run, "  sanitizers", "test failed");
}

TEST(a_compiler_that_gives_a_wrong_mark_is_not_enough) {
    const char *folder = scratch_folder();
    const char *compiler = write_file(folder, "cc", "#!/bin/sh\nexec gcc \"$@\" -Drihgt=right\n");
    assert_int_equal(chmod(folder, 0755) | chmod(compiler, 0755), 0);
    Run run = doctor(0, format("CGRADE_CC=%s", compiler));
    assert_contains(run.out, "ok       sanitizers");
    assert_not_ready(run, "  marks", "'misspelt' got 'passed', not 'build_error'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_working_machine_is_ready),
        cmocka_unit_test(a_missing_protection_is_named_with_its_remedy),
        cmocka_unit_test(a_missing_tool_or_folder_is_named),
        cmocka_unit_test(a_compiler_that_gives_a_wrong_mark_is_not_enough),
        cmocka_unit_test(a_compiler_whose_sanitizer_catches_nothing_is_not_enough),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
