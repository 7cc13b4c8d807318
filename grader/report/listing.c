#include "report/listing.h"

#include "base/text.h"
#include "render/fixes.h"
#include "render/phrases.h"
#include "render/repeats.h"

/* Something to show under a source line: a diagnostic, a comment, or a step's failure, fix or
 * suspect. */
typedef struct {
    size_t line;
    const StepResult *step;
    const Failure *failure;
    const Diagnostic *diagnostic;
    const LineEdit *change;
    const ReviewComment *comment;
} Finding;

static int by_line(const void *a, const void *b) {
    size_t first = ((const Finding *)a)->line;
    size_t second = ((const Finding *)b)->line;
    return (first > second) - (first < second);
}

static void add_failures(const Page *page, int source, const StepResult *step, GArray *findings) {
    for (size_t i = 0; i < step->group_count; i++) {
        const Failure *failure = step->groups[i].failure;
        if (failure != NULL && failure->trace_count > 0 &&
            page_source_of(page, failure->trace) == source &&
            first_with_same_cause(page->result, &step->groups[i]).group == NULL) {
            Finding finding = {.line = failure->trace->line, .step = step, .failure = failure};
            g_array_append_val(findings, finding);
        }
    }
}

static void add_fix(const Page *page, int source, const StepResult *step, GArray *findings) {
    for (size_t i = 0; i < step->fix_count && !fix_is_repeated(page->result, step); i++) {
        Finding finding = {.line = step->fix[i].line, .step = step, .change = &step->fix[i]};
        if (page_source_of(page, &(Location){.file = step->fix[i].file, .line = finding.line}) ==
            source) {
            g_array_append_val(findings, finding);
        }
    }
    for (size_t i = 0; i < step->suspect_count && step->fix_count == 0; i++) {
        Finding finding = {.line = step->suspects[i].line, .step = step};
        if (page_source_of(page, &step->suspects[i]) == source) {
            g_array_append_val(findings, finding);
        }
    }
}

static GArray *findings_in(const Page *page, int source) {
    const Result *result = page->result;
    GArray *findings = g_array_new(FALSE, FALSE, sizeof(Finding));
    for (size_t i = 0; i < result->step_count; i++) {
        add_failures(page, source, &result->steps[i], findings);
        add_fix(page, source, &result->steps[i], findings);
    }
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const Diagnostic *diagnostic = &result->diagnostics[i];
        if (page_source_of(page, &diagnostic->where) == source) {
            Finding finding = {.line = diagnostic->where.line, .diagnostic = diagnostic};
            g_array_append_val(findings, finding);
        }
    }
    for (size_t i = 0; result->review != NULL && i < result->review->comment_count; i++) {
        const ReviewComment *comment = &result->review->comments[i];
        if (page_source_of(page, &comment->where) == source) {
            Finding finding = {.line = comment->where.line, .comment = comment};
            g_array_append_val(findings, finding);
        }
    }
    g_array_sort(findings, by_line);
    return findings;
}

static void put_finding(const Page *page, const Finding *finding) {
    if (finding->comment != NULL) {
        page_comment(
            page, &(ReviewComment){.text = finding->comment->text, .item = finding->comment->item});
        return;
    }
    if (finding->diagnostic != NULL) {
        Diagnostic bare = *finding->diagnostic;
        bare.where = (Location){0};
        page_diagnostic(page, &bare);
        return;
    }
    if (finding->failure == NULL) {
        page_put(page, "<div class=\"diagnostic fix\">\n<p><a href=\"#step-%s\">%s</a>: %s</p>\n",
                 finding->step->id, finding->step->title,
                 finding->change != NULL ? "a small change here would pass the cases shown."
                                         : "this line ran only in cases that failed.");
        page_element(page, "pre", "change",
                     fix_difference(page->arena, finding->change, finding->change != NULL));
        page_put(page, "</div>\n");
        return;
    }
    page_put(page,
             "<div class=\"diagnostic none\">\n<p><a href=\"#step-%s\">%s</a>: <b>%s</b></p>\n",
             finding->step->id, finding->step->title, verdict_title(finding->failure->verdict));
    page_element(page, "p", "prose", phrase_summary(page->arena, finding->failure).prose);
    page_values(page, finding->failure);
    page_put(page, "</div>\n");
}

static void put_heading(const Page *page, const Source *source, size_t finding_count) {
    page_put(page, "<h2>%s</h2>\n<p class=\"quiet\">", source->name);
    if (source->origin != NULL && strcmp(source->origin, source->name) != 0) {
        page_put(page, "Handed in as %s. ", source->origin);
    }
    if (finding_count > 0) {
        page_put(page, "%s finding%s, shown at the line%s.",
                 phrase_count(page->arena, finding_count), text_plural(finding_count),
                 text_plural(finding_count));
    }
    page_put(page, "</p>\n");
}

static void put_line(const Page *page, int index, size_t line, const char *code, RunSet ran,
                     bool has_finding) {
    g_autoptr(GString) classes = g_string_new(has_finding ? " found" : "");
    runs_add_classes(classes, ran);
    g_string_append_printf(page->out, "<code id=\"line-%d-%zu\"", index, line);
    if (classes->len > 0) {
        g_string_append_printf(page->out, " class=\"%s\"", classes->str + 1);
    }
    g_string_append_printf(page->out, ">%s</code>\n", code);
}

static void put_listing(const Page *page, const CaseRuns *runs, int index) {
    const Source *source = &page->result->sources[index];
    g_autoptr(GArray) findings = findings_in(page, index);
    put_heading(page, source, findings->len);
    page_put(page, "<div class=\"listing card\">\n");
    const RunSet *ran = runs_by_line(page, runs, source);
    guint next = 0;
    const char *rest = source->text;
    for (size_t line = 1; *rest != '\0' || next < findings->len; line++) {
        g_autofree char *code = g_markup_escape_text(rest, (gssize)strcspn(rest, "\n"));
        rest += strcspn(rest, "\n");
        rest += *rest == '\n' ? 1 : 0;
        /* A finding past the end, as for a missing brace, stands under the last line. */
        guint first = next;
        while (next < findings->len &&
               (g_array_index(findings, Finding, next).line == line || *rest == '\0')) {
            next++;
        }
        runs_put_anchors(page, runs, source->name, line);
        put_line(page, index, line, code, ran[line], next > first);
        for (; first < next; first++) {
            put_finding(page, &g_array_index(findings, Finding, first));
        }
    }
    page_put(page, "</div>\n");
}

void page_listings(const Page *page, const CaseRuns *runs) {
    page_put(page, "<div class=\"sources\">\n");
    runs_put_legend(page, runs);
    for (size_t i = 0; i < page->result->source_count; i++) {
        put_listing(page, runs, (int)i);
    }
    page_put(page, "</div>\n");
}
