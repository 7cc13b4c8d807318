/* The half of loading that needs no compiler: settings and files. */
#include "prepare/digest.h"
#include "support/catalog.h"

#define HEAD "format: 1\nname: lab\ntemplate: t\nsubmit: lab.c\n"
#define PLAIN HEAD "reference: r\nsteps: []\n"

static const char *new_folder(void) {
    const char *folder = scratch_folder();
    write_file(folder, "t/lab.h", "header");
    write_file(folder, "t/lab.c", "template");
    write_file(folder, "r/lab.c", "reference");
    return folder;
}

static Assignment *open_spec(const char *folder, const char *spec) {
    GError *error = NULL;
    write_file(folder, "spec.yaml", spec);
    Assignment *assignment = spec_open(folder, &error);
    assert_string_equal(error_text(&error), "");
    return assignment;
}

static const char *refusal(const char *folder, const char *spec) {
    GError *error = NULL;
    assert_null(spec_open(write_file(folder, "spec.yaml", spec), &error));
    return error_text(&error);
}

static const char *names_of(const Files *files, size_t skipped) {
    const char *names = "";
    for (size_t i = 0; i < files->count; i++) {
        names = format("%s%s%s", names, i > 0 ? " " : "", files->items[i].name + skipped);
    }
    return names;
}

TEST(defaults_are_those_of_the_manual) {
    g_unsetenv("CGRADE_CC");
    g_autoptr(Assignment) lab = open_spec(new_folder(), PLAIN "build:\n");
    assert_string_equal(lab->title, "lab");
    assert_string_equal(lab->build.compiler, "gcc");
    assert_string_equal(lab->build.standard, "gnu17");
    assert_true(lab->build.recover);
    assert_true(!*lab->build.flags && !*lab->build.libraries && !*lab->build.forbidden);
    assert_true(lab->limits.cpu == 3 && lab->limits.wall == 3 && lab->limits.deadline == 120);
    assert_int_equal(lab->limits.memory, 512 << 20);
    assert_int_equal(lab->warnings.kind, POLICY_ADVICE);
    assert_int_equal(lab->leaks.kind, POLICY_ADVICE);
    assert_int_equal(lab->memory_errors.kind, POLICY_FAIL);
    assert_string_equal(lab->grid.marks, "");
}

TEST(settings_are_read) {
    g_autoptr(Assignment) lab =
        open_spec(new_folder(), PLAIN
                  "build: {standard: c99, flags: -O1 '-DA=b c', forbid: [gets], recover: 'No'}\n"
                  "limits: {cpu: 0.5, output: 1.5kb, memory: 2 GB, processes: 4}\n"
                  "grid: {index: column_row, origin: bottom, ruled: on, marks: ab, blank: .}\n"
                  "warnings: 0.25\nleaks: Fail\nmemory_errors: ignore\n"
                  "excuses: [{line: '  a < b ', becomes: a <= b, reason: equal}]");
    assert_string_equal(lab->build.flags[1], "-DA=b c");
    assert_string_equal(lab->build.forbidden[0], "gets");
    assert_false(lab->build.recover);
    assert_true(lab->limits.cpu == 0.5 && lab->limits.processes == 4);
    assert_int_equal(lab->limits.output, 1536);
    assert_int_equal(lab->limits.memory, (size_t)2 << 30);
    assert_true(lab->grid.columns_first && lab->grid.bottom_up && lab->grid.ruled);
    assert_int_equal(lab->grid.blank, '.');
    assert_true(lab->warnings.kind == POLICY_COST && lab->warnings.cost == 25);
    assert_true(lab->leaks.kind == POLICY_FAIL && lab->memory_errors.kind == POLICY_IGNORE);
    assert_string_equal(lab->excuses[0].line, "a < b");
}

TEST(the_variable_replaces_only_the_default_compiler) {
    const char *folder = new_folder();
    g_setenv("CGRADE_CC", "clang", TRUE);
    g_autoptr(Assignment) plain = open_spec(folder, PLAIN);
    g_autoptr(Assignment) own = open_spec(folder, PLAIN "build: {compiler: bin/cc}");
    g_unsetenv("CGRADE_CC");
    assert_string_equal(plain->build.compiler, "clang");
    assert_string_equal(own->build.compiler, format("%s/bin/cc", folder));
}

TEST(inputs_hold_every_file_that_a_mark_depends_on) {
    const char *folder = new_folder();
    for (const char **name = LIST("t/util.c", "t/own.h", "t/._lab.h", "t/README", "r/own.h",
                                  "r/inner.h", "checks.c", "open.c", "rules.h", "s/suite.c",
                                  "s/suite.h", "c/10.in", "c/2.in", "c/README");
         *name != NULL; name++) {
        write_file(folder, *name, *name);
    }
    write_file(folder, "r/lab.h", "header");
    g_autoptr(Assignment) lab =
        open_spec(folder, "{format: 1, name: a, template: t, reference: r, submit: [lab.c, own.h],"
                          "provided: util.c, public_checks: open.c, steps: [{groups: "
                          "[{cmocka: s/suite.c}, {folder: c}, {folder: c}]}]}");
    assert_string_equal(names_of(&lab->provided, 0), "lab.h util.c");
    assert_string_equal(names_of(&lab->reference, 0), "inner.h lab.c own.h");
    assert_string_equal(names_of(&lab->checks, 0), "open.c checks.c rules.h suite.h");
    assert_true(g_strv_equal(lab->public_checks, LIST("open.c")));
    assert_string_equal(names_of(&lab->inputs, strlen(folder) + 1),
                        "spec.yaml t/lab.h t/util.c r/inner.h r/lab.h r/lab.c r/own.h open.c "
                        "checks.c rules.h s/suite.c s/suite.h c/2.in c/10.in");
}

static const char *digest_with(const char *file) {
    const char *folder = new_folder();
    for (const char **name = LIST("a/1.in", file, "b/3.in"); *name != NULL; name++) {
        write_file(folder, *name, "");
    }
    g_autoptr(Assignment) lab =
        open_spec(folder, HEAD "reference: r\nsteps: [{groups: [{folder: a}, {folder: b}]}]");
    return format("%s", digest_spec(lab));
}

TEST(the_digest_follows_a_case_to_another_folder_but_not_the_assignment) {
    assert_string_equal(digest_with("a/2.in"), digest_with("a/2.in"));
    assert_string_not_equal(digest_with("a/2.in"), digest_with("b/2.in"));
}

TEST(a_handout_has_signatures_for_a_reference) {
    const char *folder = new_folder();
    write_file(folder, "stand_in.c", "");
    g_autoptr(Assignment) lab =
        open_spec(folder, "{format: 1, name: a, template: t, submit: [lab.c, lab.h], steps: [],"
                          "signatures: stand_in.c, withheld: 12}");
    assert_null(lab->reference_folder);
    assert_string_equal(names_of(&lab->reference, 0), "stand_in.c lab.h");
    assert_int_equal(lab->withheld, 12);
}

TEST(bad_settings_are_placed_and_explained) {
    static const char *const MISTAKES[][2] = {
        {"- 1", "spec.yaml:1:1: expected keys with values, not a list"},
        {"format: 2\nnovelty: 1", "1:9: expected format 1"},
        {"format: 1", "1:1: 'name' is missing"},
        {"{format: 1, name: a b, template: t, submit: a.c, steps: []}", "expected an id"},
        {HEAD "steps: []", "'reference' is missing"},
        {PLAIN "limit: {}", "7:1: unknown key 'limit'; did you mean 'limits'?"},
        {PLAIN "title: [a]", "7:8: expected a text"},
        {PLAIN "title: \"a\\0\"", "cannot hold a NUL"},
        {PLAIN "limits: {cpu: 0}", "7:15: expected a number of seconds"},
        {PLAIN "limits: {cpu: .nan}", "expected a number of seconds"},
        {PLAIN "limits: {memory: 512}", "expected a size with KB, MB or GB"},
        {PLAIN "limits: {output: 9 MB}", "'output' can be at most 8 MB"},
        {PLAIN "leaks: fial", "did you mean 'fail'?"},
        {PLAIN "leaks: -1", "expected points"},
        {PLAIN "build: {libraries: -lm}", "expected a name"},
        {PLAIN "build: {forbid: 'gets, puts'}", "several as [one, two]"},
        {PLAIN "build: {forbid: gets puts}", "several as [one, two]"},
        {PLAIN "build: {flags: \"'open\"}", "a quote is not closed"},
        {PLAIN "grid: {blank: ab}", "one ASCII character"},
        {PLAIN "grid: {marks: é}", "ASCII characters"},
        {PLAIN "excuses: [{line: a}]", "'reason' is missing"},
    };
    const char *folder = new_folder();
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        assert_contains(refusal(folder, MISTAKES[i][0]), MISTAKES[i][1]);
    }
}

#define SUBMIT(names)                                                                              \
    "{format: 1, name: a, template: t, reference: r, steps: [], submit: " names "}"
#define GROUP(keys) HEAD "reference: r\nsteps: [{groups: [{" keys "}]}]"

TEST(bad_files_are_placed_and_explained) {
    static const char *const MISTAKES[][2] = {
        {HEAD "steps: []\nreference: absent", "6:12: cannot open the folder"},
        {HEAD "steps: []\nreference: ..\\r", "with / between its folders"},
        {HEAD "steps: []\nreference: edited", "edited/lab.h has the same name as another source"},
        {PLAIN "signatures: a.c", "not both"},
        {PLAIN "checks: absent.c", "absent.c: No such file"},
        {PLAIN "checks: r/lab.c", "has the same name"},
        {PLAIN "provided: lab.c", "both provided and submitted"},
        {SUBMIT("src/lab.c"), "a file name without a folder"},
        {SUBMIT("[lab.c, lab.c]"), "listed twice"},
        {SUBMIT("lab.h"), "at least one .c file"},
        {GROUP("cmocka: t/lab.c"), "has the same name"},
        {GROUP("cmocka: t/lab.h"), "expected a .c file"},
        {GROUP("folder: absent"), "cannot open the folder"},
    };
    const char *folder = new_folder();
    write_file(folder, "edited/lab.h", "another header");
    for (size_t i = 0; i < G_N_ELEMENTS(MISTAKES); i++) {
        assert_contains(refusal(folder, MISTAKES[i][0]), MISTAKES[i][1]);
    }
    assert_contains(refusal(folder, format("%*s", (1 << 20) + 1, "")), "larger than the limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_are_those_of_the_manual),
        cmocka_unit_test(settings_are_read),
        cmocka_unit_test(the_variable_replaces_only_the_default_compiler),
        cmocka_unit_test(inputs_hold_every_file_that_a_mark_depends_on),
        cmocka_unit_test(the_digest_follows_a_case_to_another_folder_but_not_the_assignment),
        cmocka_unit_test(a_handout_has_signatures_for_a_reference),
        cmocka_unit_test(bad_settings_are_placed_and_explained),
        cmocka_unit_test(bad_files_are_placed_and_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
