/* Platforms and schools head their id columns in many ways, and a table often has several. So each
 * column with a known heading is tried in turn, then the students' full names, and whichever
 * matches the most rows is used for the whole table. Ids and names are compared through keys
 * (id_key and name_key) that ignore what spreadsheets and downloads change. */
#include "gradebook/roster.h"

#include "base/error.h"
#include "gradebook/group_names.h"
#include "gradebook/worksheet.h"
#include "intake/platform.h"

/* The first PLATFORM_ID_HEADINGS of these can head a platform's own number for a student. The rest
 * head the school's ids. Those are not tried if the download uses the platform's numbers, because
 * one student's school id could equal another's platform number by chance. */
static const char *const ID_HEADINGS[] = {
    "Canvas user ID", "Identifier", "ID",
    "Student",        "Student ID", "User ID",
    "Participant",    "Username",   "SID",
    "Login",          "Login ID",   "SIS Login ID",
    "SIS User ID",    "ID number",  "OrgDefinedId",
    "Student number", "NetID",      "GitHub username",
    "GitHub",         "User",       "Email",
    "Email address",  NULL,
};
enum { PLATFORM_ID_HEADINGS = 7, BY_NAME = -2 };

static int find_name_column(const Row *header) {
    return row_find(header, HEADINGS("Name", "Full name", "Student name"));
}

static int find_first_name_column(const Row *header) {
    return row_find(header, HEADINGS("First name", "Given name", "Forename", "First"));
}

static int find_last_name_column(const Row *header) {
    return row_find(header, HEADINGS("Last name", "Surname", "Family name", "Last"));
}

static int rate_header(const Row *row) {
    int rating = (find_name_column(row) != NO_COLUMN) + (find_last_name_column(row) != NO_COLUMN) +
                 (group_column(row) != NO_COLUMN) + worksheet_is_header(row);
    for (const char *const *heading = ID_HEADINGS; *heading != NULL; heading++) {
        rating += row_find(row, HEADINGS(*heading)) != NO_COLUMN;
    }
    return rating;
}

bool roster_parse(Arena *arena, const char *path, Bytes content, Sheet *sheet, GError **error) {
    return sheet_parse(arena, path, content, rate_header, sheet, error);
}

typedef struct {
    Cohort *cohort;
    const Sheet *sheet;
    Arena *scratch;
    GHashTable *by_key, *by_name;             /* a key that two students share maps to NULL */
    int name, first_name, last_name, student; /* columns */
    bool is_worksheet;
} Matcher;

static bool is_digits(const char *text) {
    return *text != '\0' && text[strspn(text, G_CSET_DIGITS)] == '\0';
}

static char *trimmed(Arena *arena, const char *cell) {
    return g_strstrip(arena_own(arena, g_utf8_normalize(cell, -1, G_NORMALIZE_NFKC), g_free));
}

/* Strips what programs add to an id. For 123, Brightspace writes "#123", Moodle writes "Participant
 * 123" in the user's language, and a program that treats ids as numbers writes "123.0". */
static const char *bare_id(const Matcher *matcher, const char *cell) {
    char *id = trimmed(matcher->scratch, cell);
    if (g_hash_table_contains(matcher->cohort->by_id, id)) {
        return id;
    }
    char *fraction = id + strspn(id, G_CSET_DIGITS);
    if (strcmp(fraction, ".0") == 0 || strcmp(fraction, ".00") == 0) {
        *fraction = '\0';
    }
    const char *number = id + strcspn(id, G_CSET_DIGITS);
    bool is_participant = g_strcmp0(matcher->cohort->platform, MOODLE) == 0 ||
                          g_ascii_strncasecmp(id, "Participant ", strlen("Participant ")) == 0;
    return is_participant && is_digits(number) ? number : id + (id[0] == '#' ? 1 : 0);
}

/* The key ignores leading zeros, which spreadsheets drop, and letter case. */
static const char *id_key(Arena *arena, const char *id) {
    return is_digits(id) ? id + strspn(id, "0")
                         : arena_own(arena, g_utf8_casefold(trimmed(arena, id), -1), g_free);
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* The key is the name's words, sorted, so that "Last, First" equals "First Last". It ignores
 * punctuation, which downloads drop from names. */
static const char *name_key(Arena *arena, const char *name) {
    g_autofree char *folded = g_utf8_casefold(trimmed(arena, name), -1);
    g_autoptr(GString) letters = g_string_new("");
    for (const char *at = g_strdelimit(folded, ",_", ' '); *at != '\0'; at = g_utf8_next_char(at)) {
        if (*at == ' ' || g_unichar_isalnum(g_utf8_get_char(at))) {
            g_string_append_unichar(letters, g_utf8_get_char(at));
        }
    }
    g_auto(GStrv) words = g_strsplit(letters->str, " ", -1);
    qsort((void *)words, g_strv_length(words), sizeof *words, compare_words);
    return g_strchug(arena_own(arena, g_strjoinv(" ", words), g_free));
}

static void index_once(GHashTable *index, const char *key, void *value) {
    void *earlier = NULL;
    bool is_taken = g_hash_table_lookup_extended(index, key, NULL, &earlier) && earlier != value;
    g_hash_table_insert(index, (void *)key, is_taken ? NULL : value);
}

static void index_students(Matcher *matcher) {
    for (size_t i = 0; i < matcher->cohort->students->len; i++) {
        Student *student = cohort_student(matcher->cohort, i);
        const char *name = student_name(student);
        if (student->is_group) {
            continue;
        }
        index_once(matcher->by_key, id_key(matcher->scratch, student->id), student);
        index_once(matcher->by_name, name_key(matcher->scratch, name != NULL ? name : student->id),
                   student);
        if (student->email != NULL) {
            index_once(matcher->by_key, id_key(matcher->scratch, student->email), student);
        }
    }
}

static const char *name_in(const Matcher *matcher, const Row *row, int id_column) {
    int column = matcher->name != NO_COLUMN ? matcher->name : matcher->student;
    if (matcher->name == NO_COLUMN && matcher->first_name != NO_COLUMN &&
        matcher->last_name != NO_COLUMN) {
        return trimmed(matcher->scratch,
                       arena_printf(matcher->scratch, "%s %s", row->cells[matcher->first_name],
                                    row->cells[matcher->last_name]));
    }
    return column != NO_COLUMN && column != id_column
               ? trimmed(matcher->scratch, row->cells[column])
               : "";
}

/* Whether a row whose number matches a student has someone else's name. In Moodle's download of a
 * group assignment the numbers are those of groups, and can equal a participant's by chance. Before
 * version 4 each member has a folder instead, named "Group-Member". */
static bool contradicts(const Matcher *matcher, const Student *student, const char *cell,
                        const char *name) {
    if (g_strcmp0(matcher->cohort->platform, MOODLE) != 0 || student->name == NULL ||
        *name == '\0' || is_digits(trimmed(matcher->scratch, cell)) ||
        g_str_has_prefix(cell, student->name)) {
        return false;
    }
    const char *key = name_key(matcher->scratch, name);
    for (const char *own = student->name; own != NULL; own = strchr(own + 1, '-')) {
        if (strcmp(name_key(matcher->scratch, own), key) == 0) {
            return false;
        }
    }
    return true;
}

static Enrolment match_by_id(const Matcher *matcher, const Row *row, int column) {
    Enrolment enrolment = {bare_id(matcher, row->cells[column]), name_in(matcher, row, column),
                           NULL};
    enrolment.student = g_hash_table_lookup(matcher->cohort->by_id, enrolment.id);
    if (enrolment.student == NULL && *enrolment.id != '\0') {
        enrolment.student =
            g_hash_table_lookup(matcher->by_key, id_key(matcher->scratch, enrolment.id));
    }
    /* Under unknown headings, the name is most likely where Moodle puts it. */
    bool is_unheaded = *enrolment.name == '\0' && column == 0 && row->count > 2 &&
                       row_find(&matcher->sheet->header, HEADINGS("Identifier")) == NO_COLUMN &&
                       strchr(row->cells[1], '@') == NULL;
    if (enrolment.student != NULL && contradicts(matcher, enrolment.student, row->cells[column],
                                                 is_unheaded ? row->cells[1] : enrolment.name)) {
        enrolment.student = NULL;
        enrolment.id = "";
    }
    enrolment.id = *enrolment.id != '\0' ? enrolment.id : enrolment.name;
    return enrolment;
}

static void match_by_name(const Matcher *matcher, Enrolment *enrolments) {
    g_autoptr(GHashTable) rows = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < matcher->sheet->row_count; i++) {
        const Row *row = &matcher->sheet->rows[i];
        const char *name = name_in(matcher, row, NO_COLUMN);
        enrolments[i] = (Enrolment){name, name, NULL};
        index_once(rows, name_key(matcher->scratch, name), &enrolments[i]);
    }
    GHashTableIter names;
    g_hash_table_iter_init(&names, rows);
    for (void *key, *enrolment; g_hash_table_iter_next(&names, &key, &enrolment);) {
        if (enrolment != NULL && *(const char *)key != '\0') {
            ((Enrolment *)enrolment)->student = g_hash_table_lookup(matcher->by_name, key);
        }
    }
}

/* Matches the rows by this column, or BY_NAME, and replaces `best` if that matches more rows or is
 * the first try. */
static void try_column(const Matcher *matcher, int column, Enrolment **best, size_t *best_count) {
    const Sheet *sheet = matcher->sheet;
    if (column == NO_COLUMN || (*best != NULL && *best_count == matcher->cohort->students->len)) {
        return;
    }
    Enrolment *enrolments = ARENA_NEW(matcher->scratch, Enrolment, sheet->row_count);
    if (column == BY_NAME) {
        match_by_name(matcher, enrolments);
    }
    size_t count = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        enrolments[i] =
            column != BY_NAME ? match_by_id(matcher, &sheet->rows[i], column) : enrolments[i];
        count += enrolments[i].student != NULL ? 1 : 0;
    }
    if (count > *best_count || *best == NULL) {
        *best = enrolments;
        *best_count = count;
    }
}

static Enrolment *match_best(const Matcher *matcher, size_t *count) {
    const Row *header = &matcher->sheet->header;
    const char *platform = matcher->cohort->platform;
    bool has_platform_ids = platform != NULL && strcmp(platform, BLACKBOARD) != 0 &&
                            strcmp(platform, GRADESCOPE) != 0 && strcmp(platform, AUTOLAB) != 0;
    Enrolment *best = NULL;
    if (matcher->is_worksheet && row_find(header, HEADINGS("Identifier")) == NO_COLUMN) {
        try_column(matcher, 0, &best, count);
    }
    for (size_t i = 0; ID_HEADINGS[i] != NULL && (i < PLATFORM_ID_HEADINGS || !has_platform_ids);
         i++) {
        try_column(matcher, row_find(header, HEADINGS(ID_HEADINGS[i])), &best, count);
    }
    /* If no heading is known, as in another language, the ids may be in the first column. */
    if (row_find(header, ID_HEADINGS) == NO_COLUMN) {
        try_column(matcher, group_column(header) == 0 && header->count > 1 ? 1 : 0, &best, count);
    }
    try_column(matcher, BY_NAME, &best, count);
    return best;
}

bool is_points_row(const Row *row) {
    return heading_equal(row->cells[0], "Points Possible");
}

/* As roster_match(), but with no match the likeliest column gives the ids, and `count` is 0. */
static const Enrolment *match_rows(Cohort *cohort, const Sheet *sheet, size_t *count) {
    g_autoptr(Arena) scratch = arena_new();
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    const Row *header = &sheet->header;
    Worksheet worksheet;
    bool is_worksheet = worksheet_read(sheet, g_strcmp0(cohort->platform, MOODLE) == 0, &worksheet);
    Matcher matcher = {cohort,
                       sheet,
                       scratch,
                       by_key,
                       by_name,
                       is_worksheet && worksheet.name != NO_COLUMN ? worksheet.name
                                                                   : find_name_column(header),
                       find_first_name_column(header),
                       find_last_name_column(header),
                       row_find(header, HEADINGS("Student")),
                       is_worksheet};
    index_students(&matcher);
    *count = 0;
    const Enrolment *best = match_best(&matcher, count);
    Enrolment *enrolments = ARENA_NEW(cohort->arena, Enrolment, sheet->row_count);
    for (size_t i = 0; i < sheet->row_count; i++) {
        bool is_student = !is_points_row(&sheet->rows[i]);
        enrolments[i] = (Enrolment){is_student ? cohort_text(cohort, best[i].id) : NULL,
                                    cohort_text(cohort, best[i].name), best[i].student};
    }
    return enrolments;
}

static bool fail_unmatched(const Cohort *cohort, const Sheet *sheet, GError **error) {
    return fail_usage(
        error,
        "%s:%zu: no column under this header has any student of the class; ids such as "
        "'%s' belong in one headed 'student' or 'ID'",
        sheet->path, sheet->header.line,
        cohort->students->len > 0 ? cohort_student(cohort, 0)->id : "s01");
}

const Enrolment *roster_match(Cohort *cohort, const Sheet *sheet, GError **error) {
    size_t count = 0;
    const Enrolment *enrolments = match_rows(cohort, sheet, &count);
    return count > 0 || fail_unmatched(cohort, sheet, error) ? enrolments : NULL;
}

/* A plain list of ids has no header, so its first row must be put back among the students. In doubt
 * that is done, because a heading that is reported as a missing student will be noticed, and a
 * student who is dropped will not. */
static Sheet with_first_row(Cohort *cohort, const Sheet *sheet) {
    const char *first = trimmed(cohort->arena, sheet->header.cells[0]);
    bool may_be_id = sheet->header.count == 1 || strpbrk(first, G_CSET_DIGITS) != NULL ||
                     g_hash_table_contains(cohort->by_id, first);
    if (rate_header(&sheet->header) > 0 || !may_be_id) {
        return *sheet;
    }
    Sheet whole = *sheet;
    whole.rows = ARENA_NEW(cohort->arena, Row, ++whole.row_count);
    for (size_t i = 0; i < whole.row_count; i++) {
        whole.rows[i] = i == 0 ? sheet->header : sheet->rows[i - 1];
    }
    return whole;
}

/* Sets apart the work that is named after a group, and returns how much there is. A student's id
 * wins over a group's name, except in Moodle, whose ids for groups and students overlap. */
static size_t set_groups_apart(Cohort *cohort, const Sheet *sheet, const GroupNames *groups) {
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    size_t count = 0;
    if (groups->column != NO_COLUMN && g_strcmp0(cohort->platform, MOODLE) != 0) {
        const Enrolment *enrolments = match_rows(cohort, sheet, &count);
        for (size_t i = 0; i < sheet->row_count; i++) {
            g_hash_table_add(listed, enrolments[i].student);
        }
    }
    count = 0;
    for (size_t i = 0; i < cohort->students->len; i++) {
        Student *work = cohort_student(cohort, i);
        const char *group = work->is_absent || work->is_group || g_hash_table_contains(listed, work)
                                ? NULL
                                : group_of_work(groups, work);
        if (group != NULL) {
            work->is_group = true;
            work->group = group;
            cohort->has_group_folders |= work->name != NULL;
            g_hash_table_remove(cohort->by_id, work->id);
            g_hash_table_insert(cohort->groups_by_id, (void *)work->id, work);
        }
        count += work->is_group;
    }
    return count;
}

/* The row's student, who is added as absent if need be. NULL if the row is no student's. */
static Student *enrol(Cohort *cohort, const Enrolment *enrolment) {
    if (enrolment->student != NULL || enrolment->id == NULL ||
        g_hash_table_contains(cohort->by_id, enrolment->id)) {
        return enrolment->student;
    }
    Student *student = cohort_enrol(cohort, enrolment->id);
    student->is_absent = true;
    return student;
}

/* With two groups, or two people under one id, nothing says whose mark is meant. */
static bool check_one_group(GHashTable *by_id, const char *id, const char *group,
                            const Sheet *sheet, const Row *row, GError **error) {
    const char *earlier = g_hash_table_lookup(by_id, id);
    g_hash_table_insert(by_id, (void *)id, (void *)group);
    return earlier == NULL || strcmp(earlier, group) == 0 ||
           fail_usage(error, "%s:%zu: %s is in two groups, '%s' and '%s'; keep one row",
                      sheet->path, row->line, id, earlier, group);
}

bool roster_apply(Cohort *cohort, const Sheet *sheet, GError **error) {
    Sheet whole = with_first_row(cohort, sheet);
    GroupNames groups = group_names_read(cohort, &whole);
    size_t group_count = set_groups_apart(cohort, &whole, &groups);
    size_t count = 0;
    const Enrolment *enrolments = match_rows(cohort, &whole, &count);
    if (count == 0 && (group_count == 0 || groups.column == NO_COLUMN)) {
        return fail_unmatched(cohort, &whole, error);
    }
    for (size_t i = 0; i < cohort->students->len; i++) {
        cohort_student(cohort, i)->is_unlisted = true;
    }
    g_autoptr(GHashTable) group_by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < whole.row_count; i++) {
        const char *group = group_of_row(&groups, &whole.rows[i]);
        Student *student = enrol(cohort, &enrolments[i]);
        const char *id = student != NULL ? student->id : enrolments[i].id;
        if (group != NULL && id != NULL &&
            !check_one_group(group_by_id, id, group, &whole, &whole.rows[i], error)) {
            return false;
        }
        if (student != NULL) {
            student->is_unlisted = false;
            student->listed_name =
                enrolments[i].name != NULL ? enrolments[i].name : student->listed_name;
            student->group = student->group != NULL ? student->group : group;
        }
    }
    cohort_sort(cohort);
    return true;
}
