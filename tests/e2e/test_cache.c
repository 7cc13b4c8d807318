/* Nothing that happens to the cache, or to what it was made from, gives a wrong mark. */
#include "support/tiny.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

#define RIGHT TINY_FIRST TINY_SECOND TINY_THIRD

static const char *cache;

static const char *scores(const char *assignment) {
    return tiny_scores(tiny_grade(assignment, RIGHT));
}

static const char *only_entry(const char *folder) {
    glob_t entries = {0};
    glob(format("%s/*", folder), 0, NULL, &entries);
    assert_int_equal(entries.gl_pathc, 1);
    const char *path = format("%s", entries.gl_pathv[0]);
    globfree(&entries);
    return path;
}

static ino_t inode(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_ino;
}

static void replace(const char *folder, const char *name, const char *from, const char *to) {
    g_autoptr(GString) text = g_string_new(read_text(format("%s/%s", folder, name)));
    assert_int_equal(g_string_replace(text, from, to, 1), 1);
    write_file(folder, name, text->str);
}

/* Each change is graded with the unchanged assignment already in the cache. */
static void expect_after_change(const char *name, const char *from, const char *to,
                                const char *wanted) {
    const char *assignment = tiny_assignment("");
    assert_string_equal(scores(assignment), "111");
    replace(assignment, name, from, to);
    assert_string_equal(scores(assignment), wanted);
}

TEST(runs_at_once_agree_and_leave_one_entry) {
    const char *assignment = tiny_assignment("");
    const char *source = write_file(scratch_folder(), "tiny.c", TINY_FIRST TINY_THIRD);
    Run both = run_in(NULL, LIST("sh", "-c", "\"$@\" | tail -1 & \"$@\" | tail -1; wait", "-",
                                 cgrade_path(), "grade", assignment, source));
    assert_string_equal(both.out, "Mark: 2 of 3\nMark: 2 of 3\n");
    ino_t first = inode(only_entry(cache));
    assert_string_equal(scores(assignment), "111");
    assert_int_equal(inode(only_entry(cache)), first);
}

TEST(a_damaged_entry_is_made_again) {
    const char *entry = only_entry(cache);
    char *whole = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(entry, &whole, &size, NULL));
    /* The reference's replies are near the end. */
    whole[size - 2500] ^= 1;
    for (size_t kept = size; kept >= size / 2; kept /= 2) {
        assert_true(g_file_set_contents(entry, whole, (gssize)kept, NULL));
        ino_t damaged = inode(entry);
        assert_string_equal(scores(tiny_assignment("")), "111");
        assert_int_not_equal(inode(entry), damaged);
    }
    g_free(whole);
}

TEST(a_changed_header_reference_check_or_flag_counts) {
    expect_after_change("template/tiny.h", "STEP 1", "STEP 2", "011");
    expect_after_change("reference/tiny.c", "n + 2", "n + 5", "101");
    expect_after_change("checks.c", "n + 3", "n + 4", "110");
    expect_after_change("spec.yaml", "steps:", "build: {flags: [-DEXTRA=1]}\nsteps:", "011");
}

TEST(a_changed_compiler_counts) {
    const char *folder = scratch_folder();
    const char *compiler = write_file(folder, "bin/cc", "#!/bin/sh\nexec gcc -DEXTRA=0 \"$@\"\n");
    const char *assignment = tiny_assignment(format("build: {compiler: %s}", compiler));
    assert_int_equal(chmod(compiler, 0755) | chmod(folder, 0755), 0);
    assert_string_equal(scores(assignment), "111");
    replace(folder, "bin/cc", "EXTRA=0", "EXTRA=1");
    assert_int_equal(chmod(compiler, 0755), 0);
    assert_string_equal(scores(assignment), "011");
}

/* Root can write to any folder, so this home is a file. */
TEST(a_home_that_cannot_be_written_only_costs_time) {
    const char *home = write_file(scratch_folder(), "home", "");
    const char *source = write_file(scratch_folder(), "tiny.c", TINY_FIRST TINY_THIRD);
    Run run = run_in(NULL, LIST("env", "-u", "CGRADE_CACHE", "-u", "XDG_CACHE_HOME",
                                format("HOME=%s", home), cgrade_path(), "grade",
                                tiny_assignment(""), source));
    assert_int_equal(run.status, 0);
    assert_contains(run.out, "Mark: 2 of 3");
    assert_string_equal(run.err, "");
}

TEST(a_result_names_its_compiler_and_flags_from_the_cache_too) {
    const char *assignment =
        tiny_assignment("build: {compiler: gcc, flags: [-DHALF=1/2, -I/no/such/folder]}");
    const char *version = run_in(NULL, LIST("gcc", "-dumpfullversion")).out;
    for (int i = 0; i < 2; i++) {
        json_t *result = tiny_grade(assignment, TINY_FIRST TINY_SECOND TINY_THIRD);
        assert_string_equal(format("%s\n", json_string_value(json_object_get(result, "compiler"))),
                            format("gcc %s", version));
        const char *flags = tiny_text(json_object_get(result, "flags"));
        assert_contains(flags, "\"-DHALF=1/2\", \"-I(path)\"");
        assert_contains(flags, "-fsanitize=address");
        assert_contains(flags, "-std=gnu17");
        assert_lacks(flags, "second");
    }
}

int main(void) {
    cache = scratch_folder();
    g_setenv("CGRADE_CACHE", cache, TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_at_once_agree_and_leave_one_entry),
        cmocka_unit_test(a_damaged_entry_is_made_again),
        cmocka_unit_test(a_changed_header_reference_check_or_flag_counts),
        cmocka_unit_test(a_changed_compiler_counts),
        cmocka_unit_test(a_home_that_cannot_be_written_only_costs_time),
        cmocka_unit_test(a_result_names_its_compiler_and_flags_from_the_cache_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
