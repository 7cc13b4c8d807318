#include "publish/publish.h"

#include "base/text.h"
#include "class/groups.h"
#include "class/progress.h"
#include "class/store.h"
#include "dashboard/dashboard.h"
#include "gradebook/comment.h"
#include "publish/feedback.h"
#include "publish/grades.h"
#include "publish/pages.h"
#include "publish/rubric_remarks.h"

/* Each student's mark as it was last published, so that the summary can list those that changed. */
static const char MARKS[] = "raw/marks.json";

typedef struct {
    const Publication *plan;
    Cohort *cohort;
    ClassFolder folder;
    Pages pages;
    Dashboard *dashboard;
    json_t *old_marks, *marks;
    GString *table, *moved, *attention, *absent, *gradebook;
    size_t counts[RESULT_STATUS_COUNT];
    size_t final_count;
    Points total; /* of the final marks */
} Publisher;

static void track_mark(Publisher *publisher, const char *id, const char *mark) {
    const char *old = json_string_value(json_object_get(publisher->old_marks, id));
    if (publisher->old_marks != NULL && g_strcmp0(old, mark) != 0 &&
        g_strcmp0(old, "provisional") != 0) {
        g_string_append_printf(publisher->moved, "  %s: %s -> %s\n", id, old != NULL ? old : "new",
                               mark);
    }
    json_object_del(publisher->old_marks, id);
    json_object_set_new(publisher->marks, id, json_string(mark));
}

static void list_attention(Publisher *publisher, const Student *student, const DashboardRow *row,
                           const char *mark) {
    if (row->attention != NULL && student->is_absent && student->hands_in_with == NULL) {
        text_list(publisher->absent, ", ", student->id);
    } else if (row->attention != NULL) {
        g_string_append_printf(publisher->attention, "  %s%s%s (%s): %s\n", student->id,
                               row->name != NULL ? " " : "", row->name != NULL ? row->name : "",
                               mark, row->attention);
    }
}

static bool publish_student(Publisher *publisher, Student *student, GError **error) {
    g_auto(StudentMark) mark = mark_student(&publisher->folder, student);
    Result *result = mark.result;
    Arena *arena = result->arena;
    if (publisher->plan->course->gradebook.has_comments) {
        student->comment = comment_write(publisher->cohort->arena, result, mark.own_notes);
    }
    const char *text = mark_text(result);
    track_mark(publisher, student->id,
               mark.is_set_by_hand
                   ? arena_printf(arena, "%s (set by hand; otherwise %s)", text, mark.earned)
                   : text);
    student->is_provisional = result_is_provisional(result);
    student->has_mark = result->status == RESULT_GRADED && !student->is_provisional;
    student->is_ungraded = result->status == RESULT_UNGRADED;
    student->lags_partner = mark.lags_partner;
    student->mark = result->score;
    publisher->counts[result->status]++;
    publisher->final_count += student->has_mark;
    publisher->total += student->has_mark ? result->score : 0;
    DashboardRow row = {student_name(student), store_name(arena, "staff", student->id, ".html"),
                        mark.attention, result->note_count - mark.own_notes, mark.is_set_by_hand};
    list_attention(publisher, student, &row, text);
    grades_append_row(&publisher->folder, student, result, &row, publisher->table);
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

char *publish_stamp(const Course *course) {
    const GPtrArray *actions = decisions_actions(course->decisions);
    guint64 sum = 0; /* which does not depend on their order */
    for (guint i = 0; i < actions->len; i++) {
        sum += g_str_hash(((const ReviewAction *)actions->pdata[i])->id);
    }
    return g_strdup_printf("%u %" G_GUINT64_FORMAT " %s", actions->len, sum, course->digest);
}

char *publish_last_stamp(const char *out) {
    json_auto_t *stored = store_read_json(out, MARKS, NULL);
    return g_strdup(json_string_value(json_object_get(stored, "stamp")));
}

static bool publish_class(Publisher *publisher, GError **error) {
    const Course *course = publisher->plan->course;
    g_autoptr(GString) page = g_string_new("");
    g_autoptr(GString) gradebook = g_string_new("");
    g_autofree char *stamp = publish_stamp(course);
    remove_departed_students(publisher);
    dashboard_write(publisher->dashboard, page);
    return write_text_file(publisher, "grades.csv", publisher->table, error) &&
           write_text_file(publisher, "index.html", page, error) &&
           (course->gradebook.sheet.path == NULL ||
            (gradebook_fill(&course->gradebook, publisher->cohort, gradebook, publisher->gradebook,
                            error) &&
             write_text_file(publisher, "gradebook.csv", gradebook, error))) &&
           feedback_write(&publisher->folder, publisher->gradebook, error) &&
           store_write_json(publisher->plan->out, MARKS,
                            json_pack("{sO ss}", "marks", publisher->marks, "stamp", stamp), error);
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
    if (publisher->final_count > 0) {
        g_string_append_printf(
            summary, " Mean %s of %s.",
            points_text(points_mean(publisher->total, publisher->final_count)).text,
            points_text(cohort->max_score).text);
    }
    g_string_append_c(summary, '\n');
    g_string_append(summary, publisher->plan->course->remarks);
    groups_summarise(cohort, summary);
    policy_review(&publisher->plan->course->policy, cohort, summary);
    rubric_remarks(&publisher->folder, summary);
    append_section(summary, "Marks that moved:\n", publisher->moved);
    append_section(summary, "", publisher->gradebook);
    if (publisher->absent->len > 0) {
        g_string_append_printf(publisher->attention, "  On the roster, and handed in nothing: %s\n",
                               publisher->absent->str);
    }
    append_section(summary, "Needs a human look:\n", publisher->attention);
    g_string_append_printf(summary, "\nDashboard  %s/index.html\nMarks      %s/grades.csv\n", out,
                           out);
    g_string_append_printf(summary, "Policy     %s/policy.yaml\nReview     cgrade review %s\n", out,
                           out);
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
                           .folder = {publication->out, publication->course, cohort},
                           .dashboard = dashboard,
                           .old_marks = json_object_get(stored, "marks"),
                           .marks = marks,
                           .table = table,
                           .moved = moved,
                           .attention = attention,
                           .absent = absent,
                           .gradebook = gradebook};
    groups_settle(cohort, &publication->course->policy, publication->out);
    grades_append_header(&publisher.folder, table);
    /* Reviewers may have gone on since the course was loaded. */
    if (!decisions_read(publication->course->decisions, publication->out, error) ||
        !publish_students(&publisher, error) || !publish_class(&publisher, error)) {
        store_remove(publication->out, "feedback.zip"); /* an old one must not be handed back */
        return false;
    }
    summarise(&publisher, summary);
    *ungraded_count = publisher.counts[RESULT_UNGRADED];
    return true;
}
