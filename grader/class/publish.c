#include "class/publish.h"

#include "base/text.h"
#include "class/feedback.h"
#include "class/groups.h"
#include "class/pages.h"
#include "class/progress.h"
#include "class/store.h"
#include "dashboard/dashboard.h"
#include "gradebook/comment.h"
#include "render/phrases.h"

/* Each student's mark as it was last published, so that the summary can list those that changed. */
static const char MARKS[] = "raw/marks.json";

typedef struct {
    const Publication *plan;
    Cohort *cohort;
    Pages pages;
    Dashboard *dashboard;
    json_t *old_marks, *marks;
    GString *table, *moved, *attention, *absent, *gradebook;
    size_t counts[RESULT_STATUS_COUNT];
    Points total;
} Publisher;

static const char *mark_text(Arena *arena, const Result *result) {
    return result->status == RESULT_GRADED ? arena_strdup(arena, points_text(result->score).text)
                                           : result_status_id(result->status);
}

/* The student's stored result, or a new one that says why there is no mark. A stored result with
 * another key is from an earlier run: its score is mentioned in a note, but does not count. */
static Result *current_result(const Publisher *publisher, const Student *student) {
    const char *key = NULL;
    g_autoptr(Result) stored =
        student->is_absent ? NULL : store_read_result(publisher->plan->out, student->id, &key);
    if (stored != NULL && g_strcmp0(key, student->key) == 0) {
        return g_steal_pointer(&stored);
    }
    Result *result = result_new();
    result->assignment = publisher->cohort->assignment;
    result->title = publisher->cohort->title;
    result->max_score = publisher->cohort->max_score;
    const char *fault = student->fault != NULL
                            ? student->fault
                            : "The stored result is missing or damaged; run 'cgrade class' again.";
    result_set_status(result, student->is_absent ? RESULT_MISSING : RESULT_UNGRADED,
                      student->is_absent ? "Nothing was handed in." : fault);
    if (stored != NULL && stored->status == RESULT_GRADED) {
        result_add_note(result,
                        arena_printf(result->arena,
                                     "An earlier run gave %s, which may be out of date.",
                                     points_text(stored->score).text),
                        true);
    }
    return result;
}

static void append_sentence(GString *out, const char *text) {
    g_string_append_printf(out, "%s%s", out->len > 0 ? " " : "", text);
}

/* Why a human should look, on one line, or NULL. */
static const char *attention_for(const Student *student, const Result *result) {
    g_autoptr(GString) out = g_string_new(result->cause);
    for (size_t i = 0; i < result->note_count; i++) {
        if (result->notes[i].needs_human) {
            append_sentence(out, result->notes[i].text);
        }
    }
    if (out->len == 0) {
        const char *why = phrase_nothing_ran(result->arena, result);
        g_string_append(out, why != NULL ? why : "");
    }
    if (student->doubt != NULL) {
        append_sentence(out, student->doubt);
    }
    if (student->is_unlisted) {
        append_sentence(out, "Not on the roster.");
    }
    return out->len > 0 ? arena_strdup(result->arena, g_strdelimit(out->str, "\n\t", ' ')) : NULL;
}

static void append_header(Publisher *publisher) {
    const Cohort *cohort = publisher->cohort;
    g_string_append(publisher->table, "student,status,score,max_score,");
    sheet_append_cells(publisher->table, cohort->steps, cohort->step_count, ',');
    g_string_append(publisher->table, "adjustment,name,submitted,attention\n");
}

static void append_row(Publisher *publisher, const Student *student, const Result *result,
                       const DashboardRow *row) {
    Arena *arena = result->arena;
    const char **cells = ARENA_NEW(arena, const char *, publisher->cohort->step_count + 8);
    size_t count = 0;
    cells[count++] = student->id;
    cells[count++] = result_status_id(result->status);
    cells[count++] = student->has_mark ? mark_text(arena, result) : NULL;
    cells[count++] = arena_strdup(arena, points_text(result->max_score).text);
    Points adjustment = result->score;
    for (size_t i = 0; i < publisher->cohort->step_count; i++, count++) {
        if (i < result->step_count) {
            cells[count] = arena_strdup(arena, points_text(result->steps[i].score).text);
            adjustment -= result->steps[i].score;
        }
    }
    cells[count++] = student->has_mark ? arena_strdup(arena, points_text(adjustment).text) : NULL;
    cells[count++] = row->name;
    cells[count++] = student->is_late ? "late" : student->submitted;
    cells[count++] = row->attention;
    sheet_append_row(publisher->table, cells, count, ',');
}

static void track_mark(Publisher *publisher, const char *id, const char *mark) {
    const char *old = json_string_value(json_object_get(publisher->old_marks, id));
    if (publisher->old_marks != NULL && g_strcmp0(old, mark) != 0) {
        g_string_append_printf(publisher->moved, "  %s: %s -> %s\n", id, old != NULL ? old : "new",
                               mark);
    }
    json_object_del(publisher->old_marks, id);
    json_object_set_new(publisher->marks, id, json_string(mark));
}

static Result *result_for(const Publisher *publisher, const Student *student) {
    const Student *work = student->hands_in_with;
    Result *result = current_result(publisher, work != NULL ? work : student);
    if (work != NULL) {
        result_add_note(result, "This is the work that your group handed in.", false);
    }
    return result;
}

static bool publish_student(Publisher *publisher, Student *student, GError **error) {
    g_autoptr(Result) result = result_for(publisher, student);
    Arena *arena = result->arena;
    result->student = student->id;
    const char *earned = mark_text(arena, result);
    size_t own_notes = result->note_count;
    bool is_set_by_hand = policy_apply(&publisher->plan->course->policy, student, result);
    if (publisher->plan->course->gradebook.has_comments) {
        student->comment = comment_write(publisher->cohort->arena, result, own_notes);
    }
    const char *mark = mark_text(arena, result);
    track_mark(publisher, student->id,
               is_set_by_hand ? arena_printf(arena, "%s (set by hand; otherwise %s)", mark, earned)
                              : mark);
    student->has_mark = result->status == RESULT_GRADED;
    student->is_ungraded = result->status == RESULT_UNGRADED;
    student->mark = result->score;
    publisher->counts[result->status]++;
    publisher->total += result->score;
    DashboardRow row = {student->listed_name != NULL ? student->listed_name : student->name,
                        store_name(arena, "staff", student->id, ".html"),
                        is_set_by_hand ? NULL : attention_for(student, result),
                        result->note_count - own_notes, is_set_by_hand};
    if (row.attention != NULL && student->is_absent && student->hands_in_with == NULL) {
        g_string_append_printf(publisher->absent, "%s%s", publisher->absent->len > 0 ? ", " : "",
                               student->id);
    } else if (row.attention != NULL) {
        g_string_append_printf(publisher->attention, "  %s%s%s (%s): %s\n", student->id,
                               row.name != NULL ? " " : "", row.name != NULL ? row.name : "", mark,
                               row.attention);
    }
    append_row(publisher, student, result, &row);
    dashboard_add(publisher->dashboard, result, &row);
    return pages_write(&publisher->pages, student, result, &row, error);
}

/* Removes the pages of students who are no longer in the class, which would show an old mark as if
 * it were current. They are the ones left in `old_marks`. Their raw results stay. */
static void remove_departed_students(Publisher *publisher) {
    const char *id = NULL;
    json_t *mark = NULL;
    json_object_foreach(publisher->old_marks, id, mark) {
        g_string_append_printf(publisher->moved, "  %s: %s -> no longer in the class\n", id,
                               json_is_string(mark) ? json_string_value(mark) : "");
        pages_remove(publisher->plan->out, id);
    }
}

static bool publish_students(Publisher *publisher, GError **error) {
    const Cohort *cohort = publisher->cohort;
    publisher->pages = pages_open(publisher->plan->out, publisher->plan->shows_hidden);
    Progress progress = progress_start("Writing", cohort->students->len);
    bool is_written = true;
    for (size_t i = 0; is_written && i < cohort->students->len; i++) {
        Student *student = cohort_student(cohort, i);
        is_written = student->is_group || publish_student(publisher, student, error);
        progress_advance(&progress);
    }
    progress_clear(&progress);
    return pages_close(&publisher->pages, is_written ? error : NULL) && is_written;
}

static bool write_text_file(const Publisher *publisher, const char *name, const GString *text,
                            GError **error) {
    return store_write(publisher->plan->out, name, (Bytes){text->str, text->len}, error);
}

static bool publish_class(Publisher *publisher, GError **error) {
    const Course *course = publisher->plan->course;
    g_autoptr(GString) page = g_string_new("");
    g_autoptr(GString) gradebook = g_string_new("");
    remove_departed_students(publisher);
    dashboard_write(publisher->dashboard, page);
    return write_text_file(publisher, "grades.csv", publisher->table, error) &&
           write_text_file(publisher, "index.html", page, error) &&
           (course->gradebook.sheet.path == NULL ||
            (gradebook_fill(&course->gradebook, publisher->cohort, gradebook, publisher->gradebook,
                            error) &&
             write_text_file(publisher, "gradebook.csv", gradebook, error))) &&
           store_write_json(publisher->plan->out, MARKS,
                            json_pack("{sO}", "marks", publisher->marks), error);
}

static void append_section(GString *summary, const char *heading, const GString *lines) {
    if (lines->len > 0) {
        g_string_append_printf(summary, "\n%s%s", heading, lines->str);
    }
}

static void summarise(const Publisher *publisher, GString *summary) {
    const Cohort *cohort = publisher->cohort;
    const size_t *counts = publisher->counts;
    const char *out = publisher->plan->out;
    g_string_append_printf(summary, "%s: %zu graded, %zu missing, %zu ungraded.", cohort->title,
                           counts[RESULT_GRADED], counts[RESULT_MISSING], counts[RESULT_UNGRADED]);
    if (counts[RESULT_GRADED] > 0) {
        g_string_append_printf(
            summary, " Mean %s of %s.",
            points_text(points_mean(publisher->total, counts[RESULT_GRADED])).text,
            points_text(cohort->max_score).text);
    }
    g_string_append_c(summary, '\n');
    g_string_append(summary, publisher->plan->course->remarks);
    groups_summarise(cohort, summary);
    policy_review(&publisher->plan->course->policy, cohort, summary);
    append_section(summary, "Marks that moved:\n", publisher->moved);
    append_section(summary, "", publisher->gradebook);
    if (publisher->absent->len > 0) {
        g_string_append_printf(publisher->attention, "  On the roster, and handed in nothing: %s\n",
                               publisher->absent->str);
    }
    append_section(summary, "Needs a human look:\n", publisher->attention);
    g_string_append_printf(summary, "\nDashboard  %s/index.html\nMarks      %s/grades.csv\n", out,
                           out);
    g_string_append_printf(summary, "Policy     %s/policy.yaml\n", out);
}

bool publish(const Publication *publication, Cohort *cohort, GString *summary,
             size_t *ungraded_count, GError **error) {
    g_autoptr(Dashboard) dashboard = dashboard_new();
    json_auto_t *stored = store_read_json(publication->out, MARKS, NULL);
    json_auto_t *marks = json_object();
    g_autoptr(GString) table = g_string_new("");
    g_autoptr(GString) moved = g_string_new("");
    g_autoptr(GString) attention = g_string_new("");
    g_autoptr(GString) gradebook = g_string_new("");
    g_autoptr(GString) absent = g_string_new("");
    Publisher publisher = {.plan = publication,
                           .cohort = cohort,
                           .dashboard = dashboard,
                           .old_marks = json_object_get(stored, "marks"),
                           .marks = marks,
                           .table = table,
                           .moved = moved,
                           .attention = attention,
                           .absent = absent,
                           .gradebook = gradebook};
    groups_settle(cohort, &publication->course->policy, publication->out);
    append_header(&publisher);
    if (!publish_students(&publisher, error) || !publish_class(&publisher, error) ||
        !feedback_write(publication->out, cohort, gradebook, error)) {
        return false;
    }
    summarise(&publisher, summary);
    *ungraded_count = publisher.counts[RESULT_UNGRADED];
    return true;
}
