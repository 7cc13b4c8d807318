#include "gradebook/gradebook.h"
#include "support/test.h"

#include "intake/platform.h"

static Cohort *new_class(const char *platform) {
    Cohort *cohort = cohort_new(NULL);
    cohort->platform = platform;
    cohort->assignment = "lab";
    cohort->title = "Ring buffer";
    cohort->max_score = 10 * POINT;
    static const Student STUDENTS[] = {
        {"11", "A Ay", .has_mark = true, .mark = 750},
        {"12", "B O'Bée", .has_mark = true, .mark = 1200},
        {"13", "C Cee", .email = "c@example.org"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(STUDENTS); i++) {
        *cohort_enrol(cohort, STUDENTS[i].id) = STUDENTS[i];
    }
    return cohort;
}

/* "id=name" for each student, with "?" if absent and "!" if unlisted; or the error. */
static const char *roll_of(const char *platform, Bytes text) {
    g_autoptr(Cohort) cohort = new_class(platform);
    g_autoptr(GError) error = NULL;
    Sheet sheet;
    if (!roster_parse(cohort->arena, "r.csv", text, &sheet, &error) ||
        !roster_apply(cohort, &sheet, &error)) {
        return format("%s", error->message);
    }
    const char *out = "";
    for (size_t i = 0; i < cohort->students->len; i++) {
        const Student *student = cohort_student(cohort, i);
        out = format("%s%s=%s%s%s;", out, student->id,
                     student->listed_name ? student->listed_name : "",
                     student->is_absent ? "?" : "", student->is_unlisted ? "!" : "");
    }
    return out;
}

#define roll(text) roll_of(NULL, bytes_of(text))

TEST(a_roster_reads_the_same_however_it_is_saved) {
    const char *const *forms =
        LIST("student,name\n11,\"Ay, A\"\n12,B\n14,D\n",
             "\xef\xbb\xbfStudent;NAME\r\n11;Ay, A\r\n12;B\r\n14;D",
             "Class list, spring\n\n,,\nStudent_ID,Full Name,,\n11,\"Ay, A\",,\n\n12,B\n,\n14,D\n",
             "sep=;\nname;id\nAy, A;011\nB;12\nname;id\nD;14\n",
             "ID\tName\r11\tAy, A\r12\tB\r14\tD\r", "id, name\n11, \"Ay, A\"\n12 , B\n14, D\n",
             "OrgDefinedId,Name\n#11,\"Ay, A\"\n#12,B\n#14,D\n#14,D\n",
             "Student,ID\n    Points Possible,\n\"Ay, A\",11\nB,12\nD,14\n");
    for (; *forms != NULL; forms++) {
        assert_string_equal(roll(*forms), "11=Ay, A;12=B;13=!;14=D?;");
    }
    assert_string_equal(roll_of(NULL, (Bytes){"\xff\xfei\0d\0\n\0001\0001\0", 12}),
                        "11=;12=!;13=!;");
    assert_string_equal(roll("14\n11.0\n12\n"), "11=;12=;13=!;14=?;");
    assert_string_equal(roll("id,name\n11,A\n,Z\n"), "11=A;12=!;13=!;Z=Z?;");
    assert_string_equal(roll("Email\nC@example.org\n"), "11=!;12=!;13=;");
}

TEST(a_bad_roster_names_its_line_and_cause) {
    assert_contains(roll("id,name\n11,A\n12,B\xe9\n"), "r.csv:3: this is not UTF-8");
    assert_contains(roll("id,name\r\n11,\"A\r\nA\"\r\n12,\"B\r\n"), "r.csv:4: a quote");
    assert_contains(roll("id,name\n11,Ay, A\n"), "r.csv:2: this row has 3 cells");
    assert_contains(roll("id,name\n1,X\n"), "r.csv:1: no column");
    assert_contains(roll("\n,\n"), "empty");
}

TEST(names_match_only_when_unique_and_school_numbers_never_do) {
    Bytes text =
        bytes_of("First name,Surname,ID number\nB,OBe\u0301e,11\nA,Ay,12\nC,Cee,13\nC,Cee,14\n");
    assert_string_equal(roll_of(MOODLE, text), "11=A Ay;12=B OBée;13=!;C Cee=C Cee?;");
}

/* The filled file and the remarks, or the error. */
static const char *fill(const char *platform, const char *wanted, const char *text) {
    g_autoptr(Cohort) cohort = new_class(platform);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GString) remarks = g_string_new("");
    Sheet sheet;
    size_t column = 0;
    bool is_filled = roster_parse(cohort->arena, "g.csv", bytes_of(text), &sheet, &error) &&
                     gradebook_find_column(&sheet, cohort, wanted, &column, &error) &&
                     gradebook_fill(&sheet, column, cohort, out, remarks, &error);
    return is_filled ? format("%s%s", out->str, remarks->str) : format("%s", error->message);
}

TEST(canvas_keeps_its_other_cells) {
    const char *head = "Student,ID,Quiz (5),Ring Buffer (7),Current Score\n,,,Manual Posting,\n"
                       "    Points Possible,,5.00,10.00,(read only)\n";
    const char *rows = "\"Ay, A\",11,-1.50,%s,80\n%s=B(),12,,EX,\nC,13,2,3.00,\nD,14,,,\n";
    const char *wanted = format("%s%s", head, format(rows, "7.5", "'"));
    const char *filled = fill(CANVAS, NULL, format("%s%s", head, format(rows, "1", "")));
    assert_contains(filled,
                    format("%sGradebook: 1 mark filled in under 'Ring Buffer (7)'", wanted));
    assert_contains(filled, "12 is excused");
    assert_contains(filled, "having no mark: 13");
    assert_contains(filled, "14 D in the gradebook matches no submission");
    assert_string_equal(
        fill(CANVAS, NULL,
             format("\xef\xbb\xbfGrades\r\n\r\n%s%s\r\n", head, format(rows, "1", ""))),
        filled);
}

TEST(semicolons_and_decimal_commas_are_kept) {
    const char *filled =
        fill(CANVAS, NULL, "STUDENT;id;Lab 4 (7)\r\nPoints Possible;;20,00\r\nA;11;\r\n");
    assert_contains(filled, "\nA;11;7,5\n");
    assert_contains(filled, "12 has a mark but matches no row");
    assert_contains(filled, "out of 20, but these marks are out of 10");
}

TEST(moodle_gets_no_grade_that_it_would_skip) {
    const char *filled = fill(MOODLE, NULL,
                              "Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n"
                              "Participant 11,A Ay,,10.00,-\nParticipant 12,B O'Bée,,10.00,-\n");
    assert_contains(filled, "11,A Ay,7.5,10.00,-\nParticipant 12,B O'Bée,10,10.00,-\n");
    assert_contains(filled, "12 has 12 but gets 10");
    assert_contains(fill(MOODLE, "Note", "Identifiant,Note\nParticipant11,\n"),
                    "Participant11,7.5\n");
    assert_contains(
        fill(MOODLE, NULL,
             "First name,Last name,Assignment: lab (Real),Course total (Real)\nA,Ay,-,-\n"),
        "A,Ay,7.5,-\n");
}

TEST(a_moodle_group_number_is_not_taken_for_a_participant) {
    assert_contains(
        fill(MOODLE, NULL,
             "Identifier,Full name,Grade\nParticipant 11,A Ay,\nParticipant 12,Z Zed,\n"),
        "Z Zed,\n");
}

TEST(a_doubtful_column_is_never_guessed) {
    const char *two = "Student,ID,Lab 1 (5),Lab 2 (6)\nA,11,,\n";
    assert_contains(fill(CANVAS, NULL, two), "--column one of 'Lab 1 (5)', 'Lab 2 (6)'");
    assert_contains(fill(CANVAS, "lab 2", two), "A,11,,7.5\n");
    assert_contains(fill(CANVAS, "Lab 3", two), "no column is headed 'Lab 3'");
    assert_contains(fill(CANVAS, NULL, "Student,ID,Quiz (5)\nA,11,4\n"), "--column");
    assert_contains(fill(CANVAS, NULL, "ID,lab (5),lab (6)\n11,,\n"), "more than one column");
    assert_contains(fill(BLACKBOARD, NULL, "Username\tlab [Total Pts: 10 Score] |88\n11\t\n"),
                    "11\t7.5\n");
}

TEST(no_cell_is_a_formula) {
    g_autoptr(GString) out = g_string_new("");
    sheet_append_row(out, LIST("=1", "+1", "-A1", "@a", " =1", "a;=1", "-1.5", "-", "a-b", "\"q\""),
                     10, ',');
    assert_string_equal(out->str, "'=1,'+1,'-A1,'@a,' =1,\"a;'=1\",-1.5,-,a-b,\"\"\"q\"\"\"\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_roster_reads_the_same_however_it_is_saved),
        cmocka_unit_test(a_bad_roster_names_its_line_and_cause),
        cmocka_unit_test(names_match_only_when_unique_and_school_numbers_never_do),
        cmocka_unit_test(canvas_keeps_its_other_cells),
        cmocka_unit_test(semicolons_and_decimal_commas_are_kept),
        cmocka_unit_test(moodle_gets_no_grade_that_it_would_skip),
        cmocka_unit_test(a_moodle_group_number_is_not_taken_for_a_participant),
        cmocka_unit_test(a_doubtful_column_is_never_guessed),
        cmocka_unit_test(no_cell_is_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
