#include "intake/download.h"
#include "support/test.h"

#include <unistd.h>

/* Each file is "path=content"; a path alone is an empty folder. */
static const char *folder_of(const char *const *files) {
    const char *folder = scratch_folder();
    for (; *files != NULL; files++) {
        const char *content = strchr(*files, '=');
        if (content == NULL) {
            g_mkdir_with_parents(format("%s/%s", folder, *files), 0777);
        } else {
            write_file(folder, format("%.*s", (int)(content - *files), *files), content + 1);
        }
    }
    return folder;
}

static const char *zipped(const char *folder, const char *what) {
    const char *zip = format("%s/download.zip", scratch_folder());
    assert_int_equal(run_in(folder, LIST("zip", "-qry", zip, what)).status, 0);
    return zip;
}

static void describe(GString *out, const Student *student, const Submission *submission) {
    g_string_append_printf(out, "%s|%s|%s|%s", student->id, student->name ? student->name : "",
                           student->submitted ? student->submitted
                           : student->is_late ? "late"
                                              : "",
                           submission->file_count > 0 ? submission->files[0].content.data : "");
    for (size_t i = 0; i < submission->note_count; i++) {
        g_string_append(out, submission->notes[i].needs_human ? "!" : "");
    }
    g_string_append_c(out, '\n');
}

/* Any warnings, then "id|name|time|content" and a "!" for each note that needs a human. */
static const char *read_class(const char *const *paths) {
    Assignment assignment = {.submit = LIST("lab.c")};
    g_autoptr(Cohort) cohort = cohort_new(NULL);
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GError) error = NULL;
    if (!download_read(cohort, paths, assignment.submit, format("%s/out", paths[0]), out, &error)) {
        return format("error: %s", error->message);
    }
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        Submission submission = download_submission(cohort->arena, &assignment, student);
        describe(out, student, &submission);
    }
    return format("%s", out->str);
}

/* Unpacked, zipped, and zipped with its folder around it. */
static void assert_class(const char *const *files, const char *wanted) {
    const char *folder = folder_of(files);
    assert_string_equal(read_class(LIST(folder)), wanted);
    assert_string_equal(read_class(LIST(zipped(folder, "."))), wanted);
    assert_string_equal(read_class(LIST(zipped(format("%s/..", folder), strrchr(folder, '/') + 1))),
                        wanted);
}

TEST(plain_folders_clones_and_files) {
    assert_class(LIST("s01/lab.c=a", "s02/.git/config=", "s03", "s.04/src/lab.c=b", "s05.c=c",
                      "s06.tar.gz=junk", "README.md=", ".DS_Store=", "x_1_2_y/lab.c=d"),
                 "Skipped, as no student's work: README.md.\n"
                 "s.04|||b\ns01|||a\ns02|||\ns03|||\ns05|||c!\ns06|||!\nx_1_2_y|||d\n");
}

TEST(a_lone_student_is_no_wrapper) {
    const char *folder = folder_of(LIST("s01/src/lab.c=a", "s01/tests/test.c="));
    assert_string_equal(read_class(LIST(folder)), "s01|||a\n");
    assert_string_equal(read_class(LIST(zipped(folder, "."))), "s01|||a\n");
    folder = folder_of(LIST("a/b/s1/lab.c=1", "a/b/s2/lab.c=2", "a/b/s3/lab.c=3"));
    assert_string_equal(read_class(LIST(folder)), "s1|||1\ns2|||2\ns3|||3\n");
}

TEST(canvas) {
    assert_class(LIST("ay_é_11_900_lab-2.c=a",
                      "ay_é_11_901_notes.pdf=", "bee_LATE_12_902_1_2_lab.c=b",
                      "cee_13_text.html=", "LATE_anon_aB3xZ_903_lab.c=c"),
                 "11|ay_é||a\n12|bee|late|b!\n13|cee||!\naB3xZ||late|c\n");
}

TEST(moodle) {
    assert_class(
        LIST("A Ay_21_assignsubmission_file/src/lab.c=a", "B Bee_22_assignsubmission_file_/lab.c=b",
             "C Cee_23_assignsubmission_file_lab.c=c", "D Dee_24_assignsubmission_file",
             "A Ay_21_assignsubmission_onlinetext/onlinetext.html=",
             "Default group_assignsubmission_file/lab.c=e"),
        "21|A Ay||a\n22|B Bee||b\n23|C Cee||c\n24|D Dee||\nDefault group|Default group||e\n");
}

TEST(blackboard) {
    const char *receipt = "Lab_4_s_01_attempt_2031-03-04-17-15-00.txt=Naam: A Ay (s_01)\r\n\r\n"
                          "Bestanden:\r\n\tOrigineel: lab.c\r\n"
                          "\tNaam: Lab_4_s_01_attempt_2031-03-04-17-15-00_l(1)b.c\r\n";
    assert_class(LIST(receipt, "Lab_4_s_01_attempt_2031-03-04-17-15-00_l(1)b.c=new",
                      "Lab_4_s_01_attempt_2031-03-01-09-00-00_lab.c=old",
                      "Lab_4_s_02_attempt_2031-03-02-09-00-00.txt="),
                 "s_01|A Ay|2031-03-04 17:15:00|new\ns_02||2031-03-02 09:00:00|\n");
    assert_class(LIST("L_4_s1_attempt_2031-03-01-09-00-00_lab.c=a",
                      "L_4_t_2_attempt_2031-03-01-09-00-00_lab.c=b"),
                 "s1||2031-03-01 09:00:00|a\nt_2||2031-03-01 09:00:00|b\n");
}

TEST(brightspace) {
    assert_class(
        LIST("31-7 - A Ay-Bee - Mar 4, 2031 515 PM - lab.c=new",
             "31-7 - A Ay-Bee - Mar 4, 2031 1105 AM - lab.c=old",
             "32-7 - C Cee - 10 March 2031 1205 AM/lab.c=new",
             "32-7 - C Cee - 9 March 2031 2315/lab.c=old", "33-7 - D - 4 mars 2031 1715 - lab.c=x",
             "33-7 - D - 5 mars 2031 1715 - lab.c=y",
             "34-7 - E - Mar 4, 2031 515\u202fPM - lab - Copy.c=e", "index.html="),
        "31|A Ay-Bee|2031-03-04 17:15:00|new\n32|C Cee|2031-03-10 00:05:00|new\n33|D||x!!\n"
        "34|E|2031-03-04 17:15:00|e\n");
}

TEST(a_large_class_may_come_in_several_downloads) {
    const char *late = zipped(folder_of(LIST("31-7 - A - Mar 5, 2031 515 PM - lab.c=new")), ".");
    const char *early = folder_of(LIST("31-7 - A - Mar 4, 2031 515 PM - lab.c=old"));
    assert_string_equal(read_class(LIST(early, late)), "31|A|2031-03-05 17:15:00|new\n");
}

TEST(gradescope) {
    const char *metadata =
        "export/submission_metadata.yml=---\n"
        "submission_1:\n  :submitters:\n  - :name: !binary w4kgQXk=\n    :sid: '007'\n"
        "  - {':name': B, ':sid': , ':email': b@example.org}\n"
        "  :history:\n  - :created_at: &1 2031-03-01 10:00:00.0 Z\n    :submitters: [{':sid': x}]\n"
        "  :created_at: 2031-03-04 17:15:00.25 Z\n  :results: {tests: [{name: t}]}\n"
        "submission_2:\n  :submitters: [{':sid': '8'}]\n  :created_at: *1\n";
    assert_class(LIST(metadata, "export/submission_1/lab.c=a", "export/submission_3/lab.c=c"),
                 "007|É Ay|2031-03-04 17:15:00.25 Z|a\n8||2031-03-01 10:00:00.0 Z|\n"
                 "b@example.org|B|2031-03-04 17:15:00.25 Z|a\nsubmission_3|||c\n");
    assert_contains(read_class(LIST(folder_of(LIST("submission_metadata.yml=a: [\n")))),
                    "submission_metadata.yml:2:");
}

TEST(a_link_is_refused_for_its_student_alone) {
    const char *folder = folder_of(LIST("s01/lab.c=a", "s02", "out/raw/lab.c="));
    assert_int_equal(symlink("../s01/lab.c", format("%s/s02/lab.c", folder)), 0);
    assert_int_equal(symlink("s01", format("%s/s03", folder)), 0);
    assert_string_equal(read_class(LIST(folder)), "s01|||a\ns02|||!\ns03|||!\n");
    assert_contains(read_class(LIST(zipped(folder, "."))), "s01|||a\ns02|||!\ns03|||!\n");
}

TEST(what_is_no_class_is_refused) {
    const char *folder = folder_of(LIST("lab.c=int x;"));
    assert_contains(read_class(LIST(folder)), "holds no submissions");
    assert_contains(read_class(LIST(format("%s/lab.c", folder))),
                    "neither a folder nor an archive");
    assert_contains(read_class(LIST("no/such")), "No such file");
    const char *zip = zipped(folder_of(LIST("s01/lab.c=a", "s02/lab.c=b")), ".");
    assert_int_equal(truncate(zip, 150), 0);
    assert_contains(read_class(LIST(zip)), "error: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_folders_clones_and_files),
        cmocka_unit_test(a_lone_student_is_no_wrapper),
        cmocka_unit_test(canvas),
        cmocka_unit_test(moodle),
        cmocka_unit_test(blackboard),
        cmocka_unit_test(brightspace),
        cmocka_unit_test(a_large_class_may_come_in_several_downloads),
        cmocka_unit_test(gradescope),
        cmocka_unit_test(a_link_is_refused_for_its_student_alone),
        cmocka_unit_test(what_is_no_class_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
