#include "intake/intake.h"
#include "support/test.h"

#include "base/error.h"

#include <archive.h>
#include <archive_entry.h>
#include <sys/stat.h>
#include <unistd.h>

static Arena *arena;
static Assignment assignment;

static int set_up(void **state G_GNUC_UNUSED) {
    static const char *submit[] = {"lab.c", NULL};
    arena = arena_new();
    assignment = (Assignment){.submit = submit};
    files_add(arena, &assignment.provided, "lab.h", bytes_of(""));
    files_add(arena, &assignment.checks, "checks.c", bytes_of(""));
    return 0;
}

static int tear_down(void **state G_GNUC_UNUSED) {
    arena_free(arena);
    return 0;
}

/* Each file holds its own name, unless that is followed by "=" and the content. */
static const char *folder_of(const char *const *files) {
    const char *folder = scratch_folder();
    for (; *files != NULL; files++) {
        int length = (int)strcspn(*files, "=");
        const char *content = (*files)[length] == '=' ? *files + length + 1 : *files;
        write_file(folder, format("%.*s", length, *files), content);
    }
    return folder;
}

static const char *save(const char *name, Bytes content) {
    const char *path = format("%s/%s", scratch_folder(), name);
    assert_true(file_write(path, content, 0666, NULL));
    return path;
}

/* A zip of `count` copies of one entry, numbered after the first. */
static Bytes zip_of(const char *name, unsigned type, Bytes content, size_t count) {
    size_t room = 4 * MEGABYTE;
    size_t size = 0;
    char *data = arena_alloc(arena, room, 1);
    struct archive *zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_set_bytes_in_last_block(zip, 1);
    archive_write_open_memory(zip, data, room, &size);
    for (size_t i = 0; i < count; i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, i == 0 ? name : format("%zu", i));
        archive_entry_set_filetype(entry, type);
        archive_entry_set_size(entry, (la_int64_t)content.size);
        archive_entry_set_symlink(entry, type == AE_IFLNK ? "elsewhere.c" : NULL);
        assert_int_equal(archive_write_header(zip, entry), ARCHIVE_OK);
        archive_write_data(zip, content.data, content.size);
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    return (Bytes){data, size};
}

/* "name<origin" for each file, then each note, with "!" before one that needs a human. */
static const char *intake(const char *path) {
    Submission submission;
    assert_true(intake_submission(arena, &assignment, path, &submission, NULL));
    g_autoptr(GString) out = g_string_new("");
    for (size_t i = 0; i < submission.file_count; i++) {
        g_string_append_printf(out, "%s<%s ", submission.files[i].name, submission.files[i].origin);
    }
    for (size_t i = 0; i < submission.note_count; i++) {
        g_string_append_printf(out, "%s%s ", submission.notes[i].needs_human ? "!" : "",
                               submission.notes[i].text);
    }
    return format("%s", g_strchomp(out->str));
}

#define assert_intake(wanted, ...) assert_string_equal(intake(folder_of(LIST(__VA_ARGS__))), wanted)

TEST(wrappers_and_litter_make_no_difference) {
    assert_intake("lab.c<l'été 1/src/lab.c", "l'été 1/src/lab.c", "__MACOSX/lab.c", ".git/lab.c",
                  "l'été 1/src/._lab.c", "lab.c~", "notes.pdf");
    assert_intake("", ".DS_Store");
}

TEST(near_names_are_graded_and_noted) {
    assert_intake("lab.c<LAB.C !LAB.C was graded as lab.c.", "LAB.C", "main.c=");
    assert_intake("lab.c<lab.c.txt !lab.c.txt was graded as lab.c.", "lab.c.txt", "main.c=");
    const char *const *names = LIST("lab-2.c", "lab (1).c", "lab - Copy.c", "lab(3)-1.c",
                                    "lab-0f8fad5b-d9cb-469f-a165-70867728950e.c");
    for (; *names != NULL; names++) {
        assert_intake(format("lab.c<%s %s was graded as lab.c.", *names, *names), *names,
                      "main.c=");
    }
}

TEST(rivals_are_named) {
    assert_intake("lab.c<lab.c !More than one file could be lab.c: lab.c was graded, and not "
                  "a/lab.c, lab-2.c.",
                  "a/lab.c", "lab.c", "lab-2.c");
    assert_contains(intake(folder_of(LIST("lab-9.c", "lab-10.c"))), "lab.c<lab-10.c");
    assert_intake("lab.c<a/lab.c", "a/lab.c=same", "b/lab.c=same");
}

TEST(the_last_version_is_graded_and_flagged) {
    assert_intake("lab.c<v10/lab.c !More than one file could be lab.c: v10/lab.c was graded, and "
                  "not v2/lab.c, v1/lab.c.",
                  "v1/lab.c", "v2/lab.c", "v10/lab.c");
    assert_contains(intake(folder_of(LIST("sub_001.c", "sub_002.c"))),
                    "lab.c<sub_002.c !There is no lab.c, so sub_002.c was graded in its place. "
                    "!Handed in, but not used: sub_001.c.");
    assignment.submit = LIST("*.c");
    assert_true(g_str_has_prefix(intake(folder_of(LIST("v1/lab.c", "v2/lab.c"))), "v2/lab.c<"));
}

TEST(only_a_lone_file_may_have_any_name) {
    assert_intake("lab.c<hw.c !There is no lab.c, so hw.c was graded in its place.", "hw.c");
    assert_intake("!None of these could be taken for lab.c: a.c, b.c, c.pdf.", "a.c", "b.c",
                  "c.pdf");
}

TEST(a_handout_gives_only_the_students_file) {
    assignment.template_folder = folder_of(LIST("play/main.c=a\nb\n", "play/screen.h"));
    assert_intake("lab.c<lab.c lab.h<lab.h", "lab.c", "lab.h", "checks.c=", "spec.yaml", "Makefile",
                  "play/main.c=a\r\nb\r\n", "play/screen.h");
    assert_lacks(intake(folder_of(LIST("lab.h", "checks.c", "play/main.c"))), "<");
}

TEST(several_files_come_from_one_folder_and_a_stranger_stands_in_for_none) {
    assignment.submit = LIST("lab.c", "stack.c");
    assert_contains(intake(folder_of(LIST("b/lab.c", "b/stack.c", "a/stack.c"))), "<b/stack.c");
    assert_contains(intake(folder_of(LIST("lab.c", "stak.c", "test.c"))), "stack.c<stak.c");
    assert_lacks(intake(folder_of(LIST("lab.c", "test.c"))), "stack.c<");
}

TEST(own_headers_come_along) {
    assert_intake("lab.c<lab.c a.h<inc/a.h b.h<b-1.h b-1.h was graded as b.h.",
                  "lab.c=#include \"a.h\"", "inc/a.h=#include \"b.h\"", "b-1.h=#include \"a.h\"");
}

TEST(utf16_is_converted) {
    Submission submission;
    const char *path = save("lab.c", (Bytes){"\xff\xfei\0n\0t\0", 8});
    assert_true(intake_submission(arena, &assignment, path, &submission, NULL));
    assert_string_equal(submission.files[0].content.data, "int");
    assert_contains(intake(save("lab.c", (Bytes){"\xff\xfe\0\xdc", 4})), "damaged UTF-16");
}

static const char *text_of(Bytes saved) {
    Submission submission;
    assert_true(intake_submission(arena, &assignment, save("lab.c", saved), &submission, NULL));
    return submission.files[0].content.data;
}

TEST(utf16_with_no_mark_is_converted_and_flagged) {
    assert_string_equal(text_of((Bytes){"i\0n\0t\0\xe9\0", 8}), "inté");
    assert_string_equal(text_of((Bytes){"\0i\0n\0t", 6}), "int");
    assert_contains(intake(save("lab.c", (Bytes){"\0i\0n\0t", 6})),
                    "!lab.c was saved as UTF-16 with no");
    assert_contains(intake(save("lab.c", (Bytes){"i\0\0\0n\0\0\0", 8})), "!lab.c holds NUL bytes");
}

TEST(old_mac_line_ends_end_lines) {
    assert_string_equal(text_of(bytes_of("// a\rint b;\r\nint c;\r")), "// a\nint b;\r\nint c;\n");
}

TEST(documents_are_flagged_with_their_kind) {
    const char *const *kinds =
        LIST("{\\rtf1\\ansi int x;}", "rich text", "%PDF-1.7", "a PDF", "\xd0\xcf\x11\xe0",
             "a Word file", "\n<!DOCTYPE html>", "a web page");
    for (; *kinds != NULL; kinds += 2) {
        assert_contains(intake(save("lab.c", bytes_of(kinds[0]))),
                        format("!lab.c is %s", kinds[1]));
    }
    Bytes word = zip_of("[Content_Types].xml", AE_IFREG, bytes_of("<Types/>"), 1);
    assert_contains(intake(save("lab.c", word)), "!lab.c is a Word file");
    assert_intake("lab.c<lab.c", "lab.c=/* <html> {\\rtf %PDF- */");
}

TEST(a_source_that_goes_unused_is_flagged) {
    assignment.template_folder = folder_of(LIST("demo.c=given"));
    assert_intake("lab.c<lab.c !Handed in, but not used: demo.c, helper.c. The assignment asks "
                  "only for lab.c.",
                  "lab.c", "helper.c", "demo.c=changed");
    assert_intake("lab.c<lab.c", "lab.c=mine", "backup.c=mine", "demo.c=given", "notes.txt");
}

TEST(the_limit_on_folders_is_named) {
    const char *path = "lab.c";
    for (int depth = 0; depth < 32; depth++) {
        path = format("d/%s", path);
    }
    assert_intake(format("lab.c<%s", path), path);
    assert_contains(intake(folder_of(LIST(format("d/%s", path)))), "past the limit of 32 folders");
}

TEST(archives_are_known_by_content) {
    Bytes zip = zip_of("w\\lab.c", AE_IFREG, bytes_of("int x;"), 1);
    assert_string_equal(intake(save("lab.c", zip)), "lab.c<lab.c/w/lab.c");
    assert_string_equal(intake(save("a.zip", zip_of("inner", AE_IFREG, zip, 1))),
                        "lab.c<a.zip/inner/w/lab.c");
    const char *folder = folder_of(LIST("lab.c", "._lab.c"));
    assert_int_equal(run_in(folder, LIST("tar", "czf", "t.tgz", "./lab.c", "./._lab.c")).status, 0);
    assert_int_equal(run_in(folder, LIST("gzip", "lab.c")).status, 0);
    assert_string_equal(intake(format("%s/t.tgz", folder)), "lab.c<t.tgz/lab.c");
    assert_string_equal(intake(format("%s/lab.c.gz", folder)), "lab.c<lab.c");
}

static void assert_refused(Bytes content, const char *why) {
    const char *outcome = intake(save("a.zip", content));
    assert_contains(outcome, why);
    assert_true(outcome[0] == '!');
}

TEST(bad_archives_are_refused) {
    Bytes source = bytes_of("int x;");
    Bytes zip = zip_of("lab.c", AE_IFREG, source, 1);
    assert_refused((Bytes){zip.data, 20}, "damaged");
    assert_refused((Bytes){zip.data, 60}, "damaged");
    assert_refused(source, "no archive");
    assert_refused(zip_of("../lab.c", AE_IFREG, source, 1), "leads out");
    assert_refused(zip_of("/lab.c", AE_IFREG, source, 1), "leads out");
    assert_refused(zip_of("lab.c", AE_IFLNK, bytes_of(""), 1), "link");
    assert_refused(zip_of("lab.c", AE_IFREG, bytes_of(""), 10001), "10,000 files");
    Bytes large = {arena_alloc(arena, ARCHIVE_LIMIT + 1, 1), SOURCE_LIMIT + 1};
    assert_refused(zip_of("lab.c", AE_IFREG, large, 1), "limit of 1 MB");
    memcpy((char *)large.data, zip.data, zip.size);
    assert_refused((Bytes){large.data, ARCHIVE_LIMIT + 1}, "limit of 32 MB");
    for (int depth = 1; depth < 4; depth++) {
        zip = zip_of("a.zip", AE_IFREG, zip, 1);
    }
    assert_refused(zip, "3 deep");
}

TEST(links_inside_are_never_followed) {
    const char *elsewhere = folder_of(LIST("lab.c"));
    const char *folder = scratch_folder();
    assert_int_equal(symlink(elsewhere, format("%s/src", folder)), 0);
    assert_string_equal(intake(folder), "!src was refused: it is a link or a special file.");
    assert_string_equal(intake(format("%s/src", folder)), "lab.c<lab.c");
    assert_int_equal(mkfifo(format("%s/lab.c", folder), 0600), 0);
    assert_contains(intake(folder), "!lab.c was refused");
}

TEST(a_path_that_does_not_exist_is_wrong_usage) {
    g_autoptr(GError) error = NULL;
    assert_false(intake_submission(arena, &assignment, "no/such", &(Submission){0}, &error));
    assert_int_equal(error_status(error), STATUS_USAGE);
}

#define INTAKE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        INTAKE_TEST(wrappers_and_litter_make_no_difference),
        INTAKE_TEST(near_names_are_graded_and_noted),
        INTAKE_TEST(rivals_are_named),
        INTAKE_TEST(the_last_version_is_graded_and_flagged),
        INTAKE_TEST(only_a_lone_file_may_have_any_name),
        INTAKE_TEST(a_handout_gives_only_the_students_file),
        INTAKE_TEST(several_files_come_from_one_folder_and_a_stranger_stands_in_for_none),
        INTAKE_TEST(own_headers_come_along),
        INTAKE_TEST(utf16_is_converted),
        INTAKE_TEST(utf16_with_no_mark_is_converted_and_flagged),
        INTAKE_TEST(old_mac_line_ends_end_lines),
        INTAKE_TEST(documents_are_flagged_with_their_kind),
        INTAKE_TEST(a_source_that_goes_unused_is_flagged),
        INTAKE_TEST(the_limit_on_folders_is_named),
        INTAKE_TEST(archives_are_known_by_content),
        INTAKE_TEST(bad_archives_are_refused),
        INTAKE_TEST(links_inside_are_never_followed),
        INTAKE_TEST(a_path_that_does_not_exist_is_wrong_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
