#include "gradebook/gradebook.h"
#include "support/test.h"

#include "gradebook/worksheet.h"
#include "intake/platform.h"

static Cohort *new_class(const char *platform) {
    Cohort *cohort = cohort_new(NULL);
    cohort->platform = platform;
    cohort->assignment = "lab";
    cohort->title = "Ring buffer";
    cohort->max_score = 10 * POINT;
    static const Student STUDENTS[] = {
        {"11", "A Ay", .has_mark = true, .mark = 750, .comment = "Mark: 7.5 of 10, =1"},
        {"12", "B O'Bée", .has_mark = true, .mark = 1200, .comment = "Mark: 12 of 10."},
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
             "```csv\r\nid,name\r\n11,\"Ay, A\"\r\n12,B\r\n14,D\r\n```",
             "OrgDefinedId,Name\n#11,\"Ay, A\"\n#12,B\n#14,D\n#14,D\n",
             "Student,ID\n    Points Possible,\n\"Ay, A\",11\nB,12\nD,14\n");
    for (; *forms != NULL; forms++) {
        assert_string_equal(roll(*forms), "11=Ay, A;12=B;13=!;14=D?;");
    }
    assert_string_equal(roll_of(NULL, (Bytes){"\xff\xfei\0d\0\n\0001\0001\0", 12}),
                        "11=;12=!;13=!;");
    assert_string_equal(roll("14\n11.0\n12\n"), "11=;12=;13=!;14=?;");
    assert_string_equal(roll("```\n14\n11\n12\n```\n"), "11=;12=;13=!;14=?;");
    assert_string_equal(roll("id,name\n11,A\n,Z\n"), "11=A;12=!;13=!;Z=Z?;");
    assert_string_equal(roll_of(AUTOLAB, bytes_of("ID,Email\n7,c@example.org\n")),
                        "11=!;12=!;13=;");
    assert_string_equal(roll("Email\nC@example.org\n"), "11=!;12=!;13=;");
}

TEST(a_bad_roster_names_its_line_and_cause) {
    assert_contains(roll("id,name\n11,A\n12,B\xe9\n"), "r.csv:3: this is not UTF-8");
    assert_contains(roll("id,name\r\n11,\"A\r\nA\"\r\n12,\"B\r\n"), "r.csv:4: a quote");
    assert_contains(roll("id,name\n11,Ay, A\n"), "r.csv:2: this row has 3 cells");
    assert_contains(roll("id,name\n1,X\n"), "r.csv:1: no column");
    assert_contains(roll("id,team\n11,A\n11,B\n"), "r.csv:3: 11 is in two groups");
    assert_contains(roll("\n,\n"), "empty");
}

TEST(names_match_only_when_unique_and_school_numbers_never_do) {
    Bytes text =
        bytes_of("First name,Surname,ID number\nB,OBe\u0301e,11\nA,Ay,12\nC,Cee,13\nC,Cee,14\n");
    assert_string_equal(roll_of(MOODLE, text), "11=A Ay;12=B OBée;13=!;C Cee=C Cee?;");
}

/* The filled file and the remarks, or the error. */
static const char *fill_with(const char *platform, Gradebook gradebook, const char *text) {
    g_autoptr(Cohort) cohort = new_class(platform);
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) out = g_string_new("");
    g_autoptr(GString) remarks = g_string_new("");
    bool is_filled =
        roster_parse(cohort->arena, "g.csv", bytes_of(text), &gradebook.sheet, &error) &&
        gradebook_fit(&gradebook, cohort, &error) &&
        gradebook_fill(&gradebook, cohort, out, remarks, &error);
    return is_filled ? format("%s%s(%s)", out->str, remarks->str,
                              gradebook.platform != NULL ? gradebook.platform : "")
                     : format("%s", error->message);
}

static const char *fill(const char *platform, const char *wanted, const char *text) {
    return fill_with(platform, (Gradebook){.wanted = wanted}, text);
}

TEST(canvas_keeps_its_other_cells) {
    const char *head = "Student,ID,Quiz (5),Ring Buffer (7),Current Score\n,,,Manual Posting,\n"
                       "    Points Possible,,5.00,10.00,(read only)\n";
    const char *rows = "\"Ay, A\",11,-1.50,%s,80\n=B(),12,,EX,\nC,13,2,3.00,+1 555 0100\nD,14,,,\n";
    const char *wanted = format("%s%s", head, format(rows, "7.5"));
    const char *filled = fill(CANVAS, NULL, format("%s%s", head, format(rows, "1")));
    assert_contains(filled,
                    format("%sGradebook: 1 mark filled in under 'Ring Buffer (7)'", wanted));
    assert_contains(filled, "11 had 1 in the gradebook, and now has 7.5.");
    assert_contains(filled, "12 is excused");
    assert_contains(filled, "having no mark: 13");
    assert_contains(filled, "14 D in the gradebook matches no submission");
    assert_string_equal(
        fill(CANVAS, NULL, format("\xef\xbb\xbfGrades\r\n\r\n%s%s\r\n", head, format(rows, "1"))),
        filled);
}

TEST(semicolons_and_decimal_commas_are_kept) {
    const char *filled = fill_with(CANVAS, (Gradebook){.scaling = SCALING_OFF},
                                   "STUDENT;id;Lab 4 (7)\r\nPoints Possible;;20,00\r\nA;11;\r\n");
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
    const char *locked = fill(MOODLE, NULL, "Identifier,Grade,Grade can be changed\n11,,No\n");
    assert_contains(locked, "11 has a grade that is locked");
    assert_contains(locked, "no maximum: check that the column is out of 10");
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
    assert_contains(
        fill(MOODLE, "Note", "Identifiant,Nom,Note\nParticipant11,A Ay,\nParticipant12,Z Zed,\n"),
        "A Ay,7.5\nParticipant12,Z Zed,\n");
}

#define GERMAN                                                                                     \
    "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Bewertung kann geändert werden,"         \
    "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"            \
    "Teilnehmer/in11,A Ay,Abgegeben,,\"100,00\",Ja,\"Dienstag, 4. März 2031, 17:15\",-,\n"        \
    "Teilnehmer/in12,B O'Bée,Abgegeben,,\"100,00\",Ja,-,-,Gut.\n"

TEST(another_maximum_is_refused_until_scaling_is_decided) {
    static const char *const TABLES[][2] = {
        {BLACKBOARD, "Username,lab [Total Pts: 100 Score] |88\n11,\n"},
        {BLACKBOARD, "Username,lab [v: 2] [Gesamtpunkte: 100 Punktzahl] |88\n11,\n"},
        {BRIGHTSPACE,
         "First Name,Last Name,lab Points Grade <Numeric MaxPoints:100 Weight:5>\nA,Ay,\n"},
        {CANVAS, "Student,ID,lab (7)\n  Points Possible,,100.00\nA,11,\n"},
        {MOODLE, "Identifier,Grade,Maximum grade\nParticipant 11,,100.00\n"},
        {MOODLE, GERMAN},
        {MOODLE, "sep=,\nBlatt 4\n" GERMAN "Summe,,,,200,,,,\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TABLES); i++) {
        const char *platform = TABLES[i][0];
        assert_contains(fill(platform, NULL, TABLES[i][1]),
                        "is out of 100, but the assignment is out of 10; give --scale");
        const char *scaled = fill_with(platform, (Gradebook){.scaling = SCALING_ON}, TABLES[i][1]);
        assert_contains(scaled, ",75");
        assert_contains(
            scaled,
            format("scaled to 100, and rounded to the nearest 0.01, a half up.\n(%s)", platform));
        assert_contains(fill_with(platform, (Gradebook){.scaling = SCALING_OFF}, TABLES[i][1]),
                        "not scaled");
    }
    Gradebook scales = {.scaling = SCALING_ON};
    assert_contains(fill_with(NULL, scales, "ID,lab [Total Pts: 0.5 Score] |8\n11,\n"),
                    "11,0.38\n");
    assert_contains(fill_with(NULL, scales, "ID;lab [Total Pts: 1,000 Score] |8\n11;\n"),
                    "11;750\n");
    assert_contains(fill_with(NULL, scales, "ID,lab\n11,\n"), "no maximum for 'lab' to scale to");
    assert_contains(fill_with(MOODLE, scales, GERMAN), "12 has 120 but gets 100");
}

TEST(comments_go_where_the_platform_reads_them) {
    Gradebook comments = {.has_comments = true, .scaling = SCALING_OFF};
    assert_contains(
        fill_with(BLACKBOARD, comments, "\"Username\",\"lab |8\",\"Quiz |9\"\n\"12\",\"\",\"1\"\n"),
        "\"lab |8\",\"Grading Notes\",\"Notes Format\","
        "\"Feedback to Learner\",\"Feedback Format\",\"Quiz |9\"\n"
        "\"12\",\"12\",\"\",\"\",\"Mark: 12 of 10.\",\"SMART_TEXT\",\"1\"\n");
    assert_contains(fill_with(BLACKBOARD, comments,
                              "Username,lab |8,Grading Notes,Feedback to Learner,Feedback Format\n"
                              "12,3,Mine,Mark: 3 of 10.,HTML\n13,,,,\n"),
                    "12,12,Mine,Mark: 12 of 10.,SMART_TEXT\n13,,,,\n");
    const char *filled = fill_with(MOODLE, comments, GERMAN);
    assert_contains(filled, "17:15\",-,\"Mark: 7.5 of 10,' =1\"\n");
    assert_contains(filled, "-,-,Gut.\n");
    assert_contains(filled, "already there for: 12");
    assert_contains(fill_with(MOODLE, comments, "Identifier,Grade\n11,\n"), "'Feedback comments'");
    assert_contains(fill_with(CANVAS, comments, "ID,lab (7)\n11,\n"), "cannot carry comments");
}

TEST(a_worksheet_time_is_read_in_many_languages_or_not_at_all) {
    g_autoptr(Arena) arena = arena_new();
    const char *const *times =
        LIST("Tuesday, 3 June 2031, 5:15 PM", "Tuesday, June 3, 2031, 5:15\u202fpm",
             "Dienstag, 3. Juni 2031, 17:15", "mardi 3 juin 2031, 17:15",
             "martes, 3 de junio de 2031, 17:15", "martedì, 3 giugno 2031, 17:15",
             "terça-feira, 3 jun. 2031, 17:15", "2031-06-03 17:15:00");
    for (; *times != NULL; times++) {
        assert_string_equal(worksheet_time(arena, *times), "2031-06-03 17:15:00");
    }
    assert_string_equal(worksheet_time(arena, "14 March 2031, 12:05 AM"), "2031-03-14 00:05:00");
    assert_string_equal(worksheet_time(arena, "14 août 2031, 12:05 PM"), "2031-08-14 12:05:00");
    assert_string_equal(worksheet_time(arena, "Monday, July 14, 2031, 9:05 AM"),
                        "2031-07-14 09:05:00");
    assert_null(worksheet_time(arena, "03/06/2031 17:15"));
    assert_null(worksheet_time(arena, "3. marraskuuta 2031, 17:15"));
    assert_null(worksheet_time(arena, "31 June 2031, 17:15"));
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
        cmocka_unit_test(another_maximum_is_refused_until_scaling_is_decided),
        cmocka_unit_test(comments_go_where_the_platform_reads_them),
        cmocka_unit_test(a_worksheet_time_is_read_in_many_languages_or_not_at_all),
        cmocka_unit_test(a_doubtful_column_is_never_guessed),
        cmocka_unit_test(no_cell_is_a_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
