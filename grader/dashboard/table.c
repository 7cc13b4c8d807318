/* The dashboard's table of students. Every row is in the HTML, so that the page works without its
 * script. The style sheet and the script hide all but the first rows, which keeps a large class
 * quick to draw. */
#include "dashboard/parts.h"

static void put_controls(const Page *page, const GPtrArray *shown) {
    page_put(page,
             "<div class=\"controls\">\n"
             "<label>Search <input type=\"search\" id=\"search\" autocomplete=\"off\"></label>\n"
             "<label>Show <select id=\"filter\" autocomplete=\"off\">\n"
             "<option value=\"\">Everyone</option>\n"
             "<option value=\"look\">Who needs a look</option>\n"
             "<option value=\"unmarked\">Missing or ungraded</option>\n"
             "<option value=\"fixable\">One small change from more marks</option>\n"
             "<option value=\"uncompiled\">Did not compile</option>\n");
    for (guint i = 0; i < shown->len; i++) {
        const Mistake *mistake = shown->pdata[i];
        page_put(page, "<option value=\"%u\">Mistake %u: %s</option>\n", i + 1, i + 1,
                 mistake->step_title);
    }
    page_put(page, "</select></label>\n<output id=\"count\" class=\"quiet\"></output>\n</div>\n");
}

/* The columns that are there only if some student has something to show in them. */
typedef struct {
    bool has_names, has_adjustments;
} Columns;

static Columns columns_of(const Dashboard *dashboard) {
    Columns columns = {false, false};
    for (guint i = 0; i < dashboard->students->len; i++) {
        columns.has_names |= student_at(dashboard, i)->name != NULL;
        columns.has_adjustments |= student_at(dashboard, i)->adjustment != 0;
    }
    return columns;
}

const char *table_style(Arena *arena, const Dashboard *dashboard) {
    Columns columns = columns_of(dashboard);
    return arena_printf(arena, "#table { --columns: %zu; }\n",
                        2 + dashboard->step_count + columns.has_names + columns.has_adjustments);
}

/* The script adds a button with the same label. The label itself is for print: a browser may leave
 * buttons out of a heading that it repeats on each sheet. */
static void put_column(const Page *page, const char *class, const char *label, const char *most) {
    page_put(page, "<th scope=\"col\" class=\"%s\"><span>%s</span> ", class, label);
    page_element(page, "small", "quiet", most);
    page_put(page, "</th>\n");
}

static const char *maximum(const Page *page, Points points, bool is_bonus) {
    return arena_printf(page->arena, "of\u00a0%s%s", points_text(points).text,
                        is_bonus ? " bonus" : "");
}

static void put_head(const Page *page, const Dashboard *dashboard, Columns columns) {
    page_put(page, "<thead>\n<tr>\n");
    put_column(page, "text", "Student", NULL);
    if (columns.has_names) {
        put_column(page, "text", "Name", NULL);
    }
    put_column(page, "number", "Mark", maximum(page, dashboard->max_score, false));
    for (size_t i = 0; i < dashboard->step_count; i++) {
        const StepTally *step = &dashboard->steps[i];
        put_column(page, "number step", step->title, maximum(page, step->max_score, step->bonus));
    }
    if (columns.has_adjustments) {
        put_column(page, "number step", "Adjustment", NULL);
    }
    put_column(page, "text", "Notes", NULL);
    page_put(page, "</tr>\n</thead>\n");
}

/* Writes the names of the filters that this student passes. Students are written in order, so
 * `next[i]` only has to move forward through the sorted list of students of mistake i. */
static void put_tags(const Page *page, const StudentTally *student, guint index,
                     const GPtrArray *shown, guint *next) {
    g_string_append(page->out, student->attention != NULL ? "look " : "");
    g_string_append(page->out, student->status != RESULT_GRADED ? "unmarked " : "");
    g_string_append(page->out, student->did_not_compile ? "uncompiled " : "");
    g_string_append(page->out, student->fix_gain > 0 ? "fixable " : "");
    for (guint i = 0; i < shown->len; i++) {
        const GArray *students = ((const Mistake *)shown->pdata[i])->students;
        if (next[i] < students->len && g_array_index(students, guint, next[i]) == index) {
            g_string_append_printf(page->out, "%u ", i + 1);
            next[i]++;
        }
    }
}

static void put_scores(const Page *page, const Dashboard *dashboard, const StudentTally *student) {
    page_put(page, "<td class=total>%s",
             student->status == RESULT_GRADED ? points_text(student->score).text
                                              : result_status_id(student->status));
    for (size_t i = 0; i < dashboard->step_count; i++) {
        Points score = i < student->step_count ? student->step_scores[i] : NO_SCORE;
        const char *class = score > 0 ? " class=part" : " class=none";
        g_string_append_printf(
            page->out, "<td%s>%s",
            score != NO_SCORE && score < dashboard->steps[i].max_score ? class : "",
            score != NO_SCORE ? points_text(score).text : "");
    }
}

static void put_notes(const Page *page, const StudentTally *student) {
    g_string_append(page->out, "<td class=text>");
    if (student->attention != NULL) {
        page_put(page, "<p><b>Needs a look:</b> %s</p>\n", student->attention);
    }
    g_string_append(page->out, student->did_not_compile ? "<p>Did not compile.</p>\n" : "");
    page_element(page, "p", "prose", student->reasons);
}

void page_table(const Page *page, const Dashboard *dashboard, const GPtrArray *shown) {
    Columns columns = columns_of(dashboard);
    page_put(page, "<h2 id=\"students\">Students</h2>\n");
    put_controls(page, shown);
    page_put(page, "<div class=\"card scroll\">\n<table id=\"table\" class=\"folded\">\n");
    put_head(page, dashboard, columns);
    page_put(page, "<tbody>\n");
    guint *next = ARENA_NEW(page->arena, guint, shown->len);
    for (guint i = 0; i < dashboard->students->len; i++) {
        const StudentTally *student = student_at(dashboard, i);
        g_string_append(page->out, "<tr data-tags=\"");
        put_tags(page, student, i, shown, next);
        page_put(page, "\"><th scope=row><a href=\"%s\">%s</a>", student->url, student->id);
        if (columns.has_names) {
            page_put(page, "<td class=text>%s", student->name != NULL ? student->name : "");
        }
        put_scores(page, dashboard, student);
        if (columns.has_adjustments) {
            g_string_append_printf(page->out, "<td>%s%s", student->adjustment > 0 ? "+" : "",
                                   student->adjustment != 0 ? points_text(student->adjustment).text
                                                            : "");
        }
        put_notes(page, student);
        g_string_append(page->out, "</tr>\n");
    }
    page_put(page, "</tbody>\n</table>\n</div>\n<button id=\"more\" hidden>Show more</button>\n");
}
