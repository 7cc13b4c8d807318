/* The figures and charts at the top of the dashboard. Bars are drawn in SVG, because the page's
 * security policy forbids inline styles, and because browsers print SVG but not backgrounds. */
#include "dashboard/parts.h"
#include "render/phrases.h"

enum { MOST_BINS = 16 };

static int compare_points(const void *a, const void *b) {
    Points first = *(const Points *)a;
    Points second = *(const Points *)b;
    return (first > second) - (first < second);
}

static GArray *sorted_marks(const Dashboard *dashboard) {
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Points));
    for (guint i = 0; i < dashboard->students->len; i++) {
        if (student_at(dashboard, i)->status == RESULT_GRADED) {
            g_array_append_vals(marks, &student_at(dashboard, i)->score, 1);
        }
    }
    g_array_sort(marks, compare_points);
    return marks;
}

/* Rounds to the nearest per cent, except that 0 and 100 are given only when they are exact. */
static size_t percent(size_t part, size_t whole) {
    if (part == 0 || part >= whole) {
        return part == 0 ? 0 : 100;
    }
    return CLAMP((100 * part + whole / 2) / whole, 1, 99);
}

static void put_figure(const Page *page, const char *label, const char *value, const char *rest) {
    page_put(page, "<div class=\"card\"><dt>%s</dt><dd><b>%s</b> %s</dd></div>\n", label, value,
             rest);
}

static void put_figures(const Page *page, const Dashboard *dashboard, const Points *marks,
                        size_t count) {
    Arena *arena = page->arena;
    page_put(page, "<dl class=\"figures\">\n");
    put_figure(page, "Graded", phrase_count(arena, count),
               arena_printf(arena, "of %s", phrase_count(arena, dashboard->students->len)));
    if (count > 0) {
        Points sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += marks[i];
        }
        const char *of = arena_printf(arena, "of %s", points_text(dashboard->max_score).text);
        Points median = points_mean(marks[(count - 1) / 2] + marks[count / 2], 2);
        put_figure(page, "Median", points_text(median).text, of);
        put_figure(page, "Mean", points_text(points_mean(sum, count)).text, of);
        put_figure(page, "Passed all required steps", phrase_count(arena, dashboard->complete),
                   arena_printf(arena, "(%zu%%)", percent(dashboard->complete, count)));
    }
    if (dashboard->not_compiling > 0) {
        put_figure(page, "Did not compile", phrase_count(arena, dashboard->not_compiling),
                   arena_printf(arena, "(%zu%%)", percent(dashboard->not_compiling, count)));
    }
    page_put(page, "</dl>\n");
    if (dashboard->provisional > 0) {
        page_put(
            page,
            "<p class=\"notice\" id=\"provisional\">Provisional marks: %s. A criterion that is "
            "not marked yet counts as 0 on this page.</p>\n",
            phrase_count(arena, dashboard->provisional));
    }
    if (dashboard->max_bonus > 0) {
        page_put(page,
                 "<p class=\"quiet\" id=\"bonus\">Bonus steps can add %s, so a mark can be "
                 "above %s.</p>\n",
                 points_text(dashboard->max_bonus).text, points_text(dashboard->max_score).text);
    }
}

/* The smallest width of 0.1, 0.2, 0.5, 1, 2, 5... points that needs at most MOST_BINS bins. */
static Points bin_width(Points top) {
    Points width = POINT / 10;
    for (int i = 0; top / width >= MOST_BINS; i++) {
        width = i % 3 == 1 ? width * 5 / 2 : width * 2;
    }
    return width;
}

static void put_histogram(const Page *page, Points max_score, const Points *marks, size_t count) {
    Points top = MAX(max_score, marks[count - 1]);
    Points width = bin_width(top);
    size_t bins[MOST_BINS] = {0};
    size_t tallest = 0;
    for (size_t i = 0; i < count; i++) {
        size_t height = ++bins[marks[i] / width];
        tallest = MAX(tallest, height);
    }
    page_put(page, "<section class=\"card\">\n<h2>Marks</h2>\n<ol class=\"histogram\">\n");
    for (Points from = 0; from <= top; from += width) {
        size_t height = bins[from / width];
        size_t share = percent(height, tallest);
        page_put(page,
                 "<li><span class=\"unseen\">From %s to under %s: %zu</span>"
                 "<svg aria-hidden=\"true\"><rect y=\"%zu%%\" width=\"100%%\" height=\"%zu%%\"/>"
                 "<text x=\"50%%\" y=\"%zu%%\" dy=\"-4\">%.0zu</text></svg>"
                 "<span aria-hidden=\"true\">%s</span></li>\n",
                 points_text(from).text, points_text(from + width).text, height, 100 - share, share,
                 100 - share, height, points_text(from).text);
    }
    page_put(page, "</ol>\n<p class=\"quiet\">A bar counts the marks from its label to just under "
                   "the next.</p>\n</section>\n");
}

static void put_pass_rates(const Page *page, const Dashboard *dashboard) {
    page_put(page, "<section class=\"card\">\n<h2>Passed each step in full</h2>\n"
                   "<table class=\"rates\">\n");
    for (size_t i = 0; i < dashboard->step_count; i++) {
        const StepTally *step = &dashboard->steps[i];
        size_t rate = percent(step->passed, step->graded);
        page_put(page,
                 "<tr><th scope=\"row\">%s%s</th><td class=\"bar\"><svg aria-hidden=\"true\">"
                 "<rect width=\"%zu%%\" height=\"100%%\"/></svg></td><td>%zu%%</td>"
                 "<td class=\"quiet\">%s</td></tr>\n",
                 step->title, step->bonus ? " (bonus)" : "", rate, rate,
                 phrase_count(page->arena, step->passed));
    }
    page_put(page, "</table>\n</section>\n");
}

void page_charts(const Page *page, const Dashboard *dashboard) {
    g_autoptr(GArray) sorted = sorted_marks(dashboard);
    const Points *marks = (void *)sorted->data;
    put_figures(page, dashboard, marks, sorted->len);
    if (sorted->len > 0) {
        page_put(page, "<div class=\"charts\">\n");
        put_histogram(page, dashboard->max_score, marks, sorted->len);
        put_pass_rates(page, dashboard);
        page_put(page, "</div>\n");
    }
}
