#include "dashboard/dashboard.h"

#include "base/assets.h"
#include "dashboard/parts.h"
#include "render/phrases.h"

enum { MOST_MISTAKES = 12, MOST_OTHER_MISTAKES = 100, MOST_LINKS = 24, MOST_ATTENTION = 20 };

static void put_filter_link(const Page *page, const char *filter, size_t count) {
    page_put(page,
             "<a class=\"more\" href=\"#students\" data-filter=\"%s\">All %s in the table</a>\n",
             filter, phrase_count(page->arena, count));
}

static void put_attention(const Page *page, const Dashboard *dashboard) {
    page_put(page, "<h2 id=\"attention\">Who needs a look</h2>\n<div class=\"card\">\n<dl>\n");
    size_t count = 0;
    for (guint i = 0; i < dashboard->students->len; i++) {
        const StudentTally *student = student_at(dashboard, i);
        if (student->attention != NULL && count++ < MOST_ATTENTION) {
            page_put(page, "<dt><a href=\"%s\">%s</a> %s</dt><dd class=\"prose\">%s</dd>\n",
                     student->url, student->id, student->name != NULL ? student->name : "",
                     student->attention);
        }
    }
    page_put(page, "</dl>\n");
    page_element(page, "p", "quiet", count == 0 ? "Nobody." : NULL);
    if (count > MOST_ATTENTION) {
        put_filter_link(page, "look", count);
    }
    page_put(page, "</div>\n");
}

static void put_fixes(const Page *page, const Dashboard *dashboard) {
    size_t count = 0;
    for (guint i = 0; i < dashboard->students->len; i++) {
        const StudentTally *student = student_at(dashboard, i);
        if (student->fix_gain == 0 || count++ >= MOST_ATTENTION) {
            continue;
        }
        if (count == 1) {
            page_put(page, "<h2 id=\"fixes\">One small change from more marks</h2>\n<p "
                           "class=\"quiet\">Each change "
                           "was proved against every case of its steps. No mark includes "
                           "it.</p>\n<div class=\"card\">\n<dl>\n");
        }
        page_put(page,
                 "<dt><a href=\"%s\">%s</a> %s <span class=\"quiet\">+%s</span></dt><dd><pre "
                 "class=\"change\">%s</pre></dd>\n",
                 student->url, student->id, student->name != NULL ? student->name : "",
                 points_text(student->fix_gain).text, student->fix);
    }
    g_string_append(page->out, count > 0 ? "</dl>\n" : "");
    if (count > MOST_ATTENTION) {
        put_filter_link(page, "fixable", count);
    }
    g_string_append(page->out, count > 0 ? "</div>\n" : "");
}

/* Mistakes that exactly the same students make share one card. */
static void put_related_mistakes(const Page *page, const GPtrArray *common,
                                 const Mistake *mistake) {
    size_t count = 0;
    for (guint i = 0; i < common->len; i++) {
        const Mistake *other = common->pdata[i];
        if (other != mistake && mistakes_have_same_students(other, mistake)) {
            g_string_append(page->out, count++ == 0
                                           ? "<p class=\"quiet\">Also true of the same students:"
                                           : "");
            page_put(page, "<br>\n<b>%s:</b> %s", other->step_title, other->claim);
        }
    }
    g_string_append(page->out, count > 0 ? "</p>\n" : "");
}

static void put_student_links(const Page *page, const Dashboard *dashboard, const Mistake *mistake,
                              guint number) {
    page_put(page, "<p class=\"who\">\n");
    for (guint i = 0; i < MIN(mistake->students->len, MOST_LINKS); i++) {
        const StudentTally *student =
            student_at(dashboard, g_array_index(mistake->students, guint, i));
        page_put(page, "<a href=\"%s#step-%s\">%s</a>\n", student->url, mistake->step_id,
                 student->name != NULL ? student->name : student->id);
    }
    if (mistake->students->len > MOST_LINKS) {
        put_filter_link(page, arena_printf(page->arena, "%u", number), mistake->students->len);
    }
    page_put(page, "</p>\n");
}

static void put_mistake(const Page *page, const Dashboard *dashboard, const GPtrArray *common,
                        const Mistake *mistake, guint number) {
    page_put(page,
             "<li class=\"card\">\n<h3><span class=\"count\">%s students</span> %s</h3>\n"
             "<p class=\"claim\"><b>%s</b> %s</p>\n",
             phrase_count(page->arena, mistake->students->len), mistake->step_title,
             mistake_lead(mistake), mistake->claim);
    if (mistake->example != NULL) {
        page_put(page, "<div class=\"example\">\n<p class=\"quiet\">One example, from %s:</p>\n",
                 student_at(dashboard, mistake->example_student)->id);
        g_string_append_printf(page->out, "%s</div>\n", mistake->example);
    }
    put_related_mistakes(page, common, mistake);
    put_student_links(page, dashboard, mistake, number);
    page_put(page, "</li>\n");
}

static void put_other_mistakes(const Page *page, const Dashboard *dashboard,
                               const GPtrArray *rest) {
    if (rest->len == 0) {
        return;
    }
    page_put(page,
             "<details id=\"other-mistakes\">\n<summary>The %d most common are above. Students "
             "share %s more.</summary>\n<ul>\n",
             MOST_MISTAKES, phrase_count(page->arena, rest->len));
    for (guint i = 0; i < MIN(rest->len, MOST_OTHER_MISTAKES); i++) {
        const Mistake *mistake = rest->pdata[i];
        const StudentTally *first =
            student_at(dashboard, g_array_index(mistake->students, guint, 0));
        page_put(page,
                 "<li><b>%s</b>, %s students, such as <a href=\"%s#step-%s\">%s</a>. %s %s</li>\n",
                 mistake->step_title, phrase_count(page->arena, mistake->students->len), first->url,
                 mistake->step_id, first->id, mistake_lead(mistake), mistake->claim);
    }
    if (rest->len > MOST_OTHER_MISTAKES) {
        page_put(page, "<li>And %s more, none of them more common.</li>\n",
                 phrase_count(page->arena, rest->len - MOST_OTHER_MISTAKES));
    }
    page_put(page, "</ul>\n</details>\n");
}

/* Adds each Mistake that gets a card to `shown`, so that the table can offer a filter for it. */
static void put_mistakes(const Page *page, const Dashboard *dashboard, GPtrArray *shown) {
    g_autoptr(GPtrArray) common = mistakes_common(dashboard->mistakes);
    page_put(page, "<h2 id=\"mistakes\">Common mistakes</h2>\n<p class=\"quiet\">%s</p>\n",
             common->len > 0
                 ? "Students are grouped by the change that would pass, and by the likely cause or "
                   "else the symptom. One symptom can have several causes."
                 : "No two students share a cause or a symptom.");
    page_put(page, "<ol class=\"mistakes\">\n");
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    for (guint i = 0; i < common->len; i++) {
        if (mistakes_any_has_same_students(shown, common->pdata[i])) {
            continue;
        }
        if (shown->len < MOST_MISTAKES) {
            g_ptr_array_add(shown, common->pdata[i]);
            put_mistake(page, dashboard, common, common->pdata[i], shown->len);
        } else {
            g_ptr_array_add(rest, common->pdata[i]);
        }
    }
    page_put(page, "</ol>\n");
    put_other_mistakes(page, dashboard, rest);
}

void dashboard_write(const Dashboard *dashboard, GString *out) {
    static const char SCRIPT[] = "dashboard/assets/dashboard.js";
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    Page page = {.out = out, .arena = arena};
    page_begin(&page, arena_printf(arena, "Class: %s", dashboard->title),
               arena_printf(arena, "%s%s", asset("dashboard/assets/dashboard.css").data,
                            table_style(arena, dashboard)),
               SCRIPT);
    page_put(&page,
             "<header>\n<div>\n<h1>%s</h1>\n<p class=\"quiet\">For staff: this page and those "
             "that it links to show hidden cases.</p>\n</div>\n"
             "<nav><a href=\"#attention\">Who needs a look</a> <a href=\"#mistakes\">Common "
             "mistakes</a> <a href=\"#students\">Students</a></nav>\n</header>\n",
             dashboard->title);
    page_charts(&page, dashboard);
    put_attention(&page, dashboard);
    put_mistakes(&page, dashboard, shown);
    put_fixes(&page, dashboard);
    page_table(&page, dashboard, shown);
    page_end(&page, SCRIPT);
}
