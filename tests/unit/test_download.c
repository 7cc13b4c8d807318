#include "intake/download.h"
#include "intake/handin.h"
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
static const char *read_as(const char *const *paths, const char *from, const char *const *roster) {
    Assignment assignment = {.submit = LIST("lab.c")};
    g_autoptr(Cohort) cohort = cohort_new(NULL);
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GError) error = NULL;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (; roster != NULL && *roster != NULL; roster++) {
        g_hash_table_add(ids, (void *)*roster);
    }
    DownloadRequest request = {paths, assignment.submit, format("%s/out", paths[0]), from, ids};
    if (!download_read(cohort, &request, out, &error)) {
        return format("error: %s", error->message);
    }
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        Submission submission =
            handin_submission(cohort->arena, &assignment, student, student->counted);
        describe(out, student, &submission);
    }
    return format("%s", out->str);
}

static const char *read_class(const char *const *paths) {
    return read_as(paths, NULL, NULL);
}

#define FOLDER(...) folder_of(LIST(__VA_ARGS__))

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
                 "No receipt gives a username, so each was taken to be what follows L_4_\n"
                 "s1||2031-03-01 09:00:00|a\nt_2||2031-03-01 09:00:00|b\n");
    assert_class(LIST("L_z_li_attempt_2031-03-01-09-00-00_lab.c=a"),
                 "No receipt gives a username, so each was taken to be what follows L_z_\n"
                 "li||2031-03-01 09:00:00|a\n");
    assert_class(LIST("L_li_attempt_2031-03-01-09-00-00_lab.c=a"), "li||2031-03-01 09:00:00|a\n");
}

TEST(brightspace) {
    assert_class(
        LIST("31-7 - A Ay-Bee - Mar 4, 2031 515 PM - lab.c=new",
             "31-7 - A Ay-Bee - Mar 4, 2031 1105 AM - lab.c=old",
             "32-7 - C Cee - 10 March 2031 1205 AM/lab.c=new",
             "32-7 - C Cee - 9 March 2031 2315/lab.c=old", "33-7 - D - 4 mars 2031 1715 - lab.c=x",
             "33-7 - D - 5 mars 2031 1715 - lab.c=y",
             "34-7 - E - Mar 4, 2031 515\u202fPM - lab - Copy.c=e", "index.html="),
        "31|A Ay-Bee|2031-03-04 17:15:00|new\n32|C Cee|2031-03-10 00:05:00|new\n33|D||y!!\n"
        "34|E|2031-03-04 17:15:00|e\n");
}

TEST(a_large_class_may_come_in_several_downloads) {
    const char *late = zipped(folder_of(LIST("31-7 - A - Mar 5, 2031 515 PM - lab.c=new")), ".");
    const char *early = folder_of(LIST("31-7 - A - Mar 4, 2031 515 PM - lab.c=old"));
    assert_string_equal(read_class(LIST(early, late)), "31|A|2031-03-05 17:15:00|new\n");
}

TEST(a_later_download_from_canvas_replaces_the_first) {
    const char *first = FOLDER("ay_11_900_lab.c=old", "bee_12_901_lab.c=b", "cee_13_902_lab.c=old");
    const char *later = zipped(
        FOLDER("ay_LATE_11_950_lab-1.c=new", "bee_12_901_lab.c=b", "cee_13_951_lab.c=new"), ".");
    const char *wanted = "11|ay|late|new\n12|bee||b\n13|cee||new\n";
    assert_string_equal(read_class(LIST(first, later)), wanted);
    assert_string_equal(read_class(LIST(later, first)), wanted);
    assert_class(LIST("ay_11_900_lab.c=old", "ay_LATE_11_950_lab-1.c=new", "bee_12_901_lab.c=old",
                      "bee_12_951_lab-1.c=new"),
                 "11|ay|late|new\n12|bee||new!\n");
}

TEST(downloads_with_no_order_go_by_the_one_named_last) {
    const char *first =
        FOLDER("A_21_assignsubmission_file/lab.c=old", "B_22_assignsubmission_file/lab.c=b");
    const char *later =
        FOLDER("A_21_assignsubmission_file/lab.c=new", "B_22_assignsubmission_file/lab.c=b");
    assert_string_equal(read_class(LIST(first, later)), "21|A||new!\n22|B||b\n");
    assert_contains(read_class(LIST(first, FOLDER("Z_21_assignsubmission_file/lab.c="))),
                    "would give two names to student 21");
    assert_string_equal(read_class(LIST(FOLDER("11/lab.c=a"), FOLDER("ay_LATE_11_900_lab.c=a"))),
                        "11|ay||a!\n");
}

TEST(names_may_look_like_canvas_by_chance) {
    const char *folder = FOLDER("lab_1_1001_lab.c=a", "lab_1_1002_lab.c=b");
    const char *two = "lab_1_1001_lab|||a!\nlab_1_1002_lab|||b!\n";
    assert_contains(read_class(LIST(folder)), format("two files of one name.\n%s", two));
    assert_string_equal(read_as(LIST(folder), PLAIN_FOLDER, NULL), two);
    assert_string_equal(read_as(LIST(folder), CANVAS, NULL), "1|lab||b!\n");
    assert_contains(read_as(LIST(folder), MOODLE, NULL), "check --from");
    const char *const *doubtful = LIST(
        FOLDER("kim_1_1001_a.c=", "lee_1_1002_b.c="), FOLDER("lab_1_1001_a.c=", "lab_1_1002_b.c="),
        FOLDER("lab_1001_1_lab.c=", "lab_1002_1_lab.c="), FOLDER("a.c=", "b.c=", "c_1_2_lab.c="),
        FOLDER("a_1_900_lab.c=", "a_1_901_lab.c=", "b_2_902_lab.c="));
    for (; *doubtful != NULL; doubtful++) {
        assert_contains(read_class(LIST(*doubtful)),
                        "error: this may not be a download from Canvas");
        assert_null(strstr(read_as(LIST(*doubtful), CANVAS, NULL), "error"));
    }
}

TEST(canvas_names_may_end_and_files_may_start_with_a_number) {
    assert_class(LIST("team_3_7_904_lab.c=t"), "7|team_3||t\n");
    assert_class(LIST("kim_3_900_lab.c=k", "owls_3_7_904_lab.c=o", "owls_4_LATE_8_905_lab.c=p",
                      "lee_5_901_20311234_lab.c=l"),
                 "3|kim||k\n5|lee||l!\n7|owls_3||o\n8|owls_4|late|p\n");
    assert_class(LIST("ay_11_900_2_lab.c=a"), "11|ay||a!\n");
    const char *folder = FOLDER("owls_3_7_904_lab.c=o");
    assert_contains(read_class(LIST(folder)),
                    "error: owls_3_7_904_lab.c could be from Canvas's user 3 or user 7");
    assert_string_equal(read_as(LIST(folder), NULL, LIST("7", "8")), "7|owls_3||o\n");
    assert_string_equal(read_as(LIST(folder), NULL, LIST("3", "8")), "3|owls||o!\n");
    assert_contains(read_as(LIST(folder), CANVAS, NULL), "taken for the first's.\n3|owls||o!\n");
}

TEST(a_students_file_name_does_not_change_the_platform) {
    assert_class(LIST("ay_11_900_lab.c=a", "bee_12_901_x_11_assignsubmission_file_lab.c=b"),
                 "11|ay||a\n12|bee||b!\n");
    const char *mixed = FOLDER("A_21_assignsubmission_file/lab.c=a", "b_21_900_lab.c=b");
    assert_contains(read_class(LIST(mixed)), "as another platform would");
    assert_string_equal(read_as(LIST(mixed), MOODLE, NULL), "21|A||a\nb_21_900_lab|||b!\n");
}

TEST(autolab) {
    assert_class(LIST("kim@x.example_2_lab.c=old", "kim@x.example_3_lab.c=new",
                      "a_1_2_b@x.example_9_lab.c=old", "a_1_2_b@x.example_10_lab.c=new"),
                 "a_1_2_b@x.example|||new\nkim@x.example|||new\n");
    assert_class(LIST("9_k_m@x.example_my_lab.c=old", "10_k_m@x.example_my_lab.c=new"),
                 "k_m@x.example|||new!\n");
    assert_class(LIST("kim@x.example_kim@x.example_2_lab.c=old", "kim@x.example_3_lab.c=new"),
                 "kim@x.example|||new\n");
}

TEST(moodles_groups_have_their_names) {
    assert_class(LIST("Team 3_41_assignsubmission_file/lab.c=a",
                      "Équipe (B)_42_assignsubmission_file_lab.c=b"),
                 "41|Team 3||a\n42|Équipe (B)||b\n");
}

TEST(the_names_that_were_handed_in_are_stored) {
    const char *folder = FOLDER("a_1_900_lab.c=", "a_LATE_1_950_50% \xff.c=", "b_2_901_lab.c=");
    DownloadRequest request = {LIST(folder), LIST("lab.c"), .out = "out"};
    g_autoptr(Cohort) cohort = cohort_new(NULL);
    g_autoptr(Cohort) read = cohort_new(NULL);
    g_autoptr(GString) warnings = g_string_new("");
    assert_true(download_read(cohort, &request, warnings, NULL));
    cohort->assignment = cohort->title = cohort->spec_digest = cohort->class_digest = "x";
    json_auto_t *json = cohort_to_json(cohort);
    assert_true(cohort_add_json(read, json, NULL));
    const Student *student = cohort_student(read, 0);
    assert_true(g_strv_equal(student->handed_in, LIST("a_LATE_1_950_50% \xff.c")));
    assert_int_equal(student->attempt_count, 2);
    assert_int_equal(student->counted, 1);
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
        cmocka_unit_test(a_later_download_from_canvas_replaces_the_first),
        cmocka_unit_test(downloads_with_no_order_go_by_the_one_named_last),
        cmocka_unit_test(names_may_look_like_canvas_by_chance),
        cmocka_unit_test(canvas_names_may_end_and_files_may_start_with_a_number),
        cmocka_unit_test(a_students_file_name_does_not_change_the_platform),
        cmocka_unit_test(autolab),
        cmocka_unit_test(moodles_groups_have_their_names),
        cmocka_unit_test(the_names_that_were_handed_in_are_stored),
        cmocka_unit_test(gradescope),
        cmocka_unit_test(a_link_is_refused_for_its_student_alone),
        cmocka_unit_test(what_is_no_class_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
