/* One student's page: the mark, the steps with their failures, then the source. */
#include "base/assets.h"
#include "render/fixes.h"
#include "render/phrases.h"
#include "render/repeats.h"
#include "report/listing.h"
#include "report/report.h"

static void put_notice(const Page *page, const char *lead, const char *text) {
    if (text != NULL) {
        page_put(page, "<p class=\"notice prose\"><b>%s</b> %s</p>\n", lead, text);
    }
}

/* "Kim Lee (s01)", or NULL outside a class. */
static const char *student_of(const Page *page, const ReportOptions *options) {
    const char *id = page->result->student;
    return id != NULL && options->student_name != NULL
               ? arena_printf(page->arena, "%s (%s)", options->student_name, id)
               : id;
}

static void put_staff_banner(const Page *page, const StaffView *staff) {
    g_autofree char *url = g_uri_escape_string(staff->student_page, "/", FALSE);
    page_put(page,
             "<p class=\"staff\"><b>For staff:</b> this page shows hidden cases and whole fixes. "
             "Hand out <a href=\"%s\">the student's own page</a>.</p>\n",
             url);
    if (staff->attention != NULL) {
        page_put(page, "<p class=\"staff prose\"><b>Needs a look:</b> %s</p>\n", staff->attention);
    }
}

static void put_header(const Page *page, const Result *result, const char *student) {
    page_put(page, "<header>\n<div>\n<h1>%s</h1>\n", result->title);
    page_element(page, "p", "quiet", student);
    page_put(page, "</div>\n");
    page_element(page, "p", "mark", phrase_headline(page->arena, result));
    page_put(page, "</header>\n");
    page_element(page, "p", "notice prose", result->cause);
    for (size_t i = 0; i < result->penalty_count; i++) {
        put_notice(page, phrase_penalty(page->arena, &result->penalties[i]),
                   result->penalties[i].reason);
    }
    for (size_t i = 0; i < result->note_count; i++) {
        put_notice(page, "Note:", result->notes[i].text);
    }
    page_element(page, "p", "notice", phrase_withheld(page->arena, result));
}

static void put_failing_group(const Page *page, const CaseRuns *runs, const StepResult *step,
                              const GroupResult *group, const StaffView *staff) {
    static const char *const KEPT[] = {
        [FEEDBACK_VERDICT] = "The student is told only the kind of failure.",
        [FEEDBACK_HIDDEN] = "The student is told only that hidden cases failed."};
    GroupRef original = first_with_same_cause(page->result, group);
    page_put(page, "<div class=\"failure\">\n<h3>%s: <span>%s</span></h3>\n", group->name,
             phrase_verdict(page->arena, group));
    if (staff != NULL && !staff->student_sees_all) {
        page_element(page, "p", "staff", KEPT[group->feedback]);
    }
    Failure to_show = original.group == NULL ? *group->failure : (Failure){0};
    to_show.hint = hint_if_new(step, group);
    if (original.group != NULL) {
        page_put(page, "<p class=\"quiet\">The same cause as in <a href=\"#step-%s\">%s</a>.</p>\n",
                 original.step->id,
                 original.step == step ? original.group->name : original.step->title);
    }
    page_failure(page, &to_show);
    page_element(page, "p", "prose", phrase_credit(page->arena, group));
    runs_put_link(page, runs, group);
    page_put(page, "</div>\n");
}

static void put_fix(const Page *page, const StepResult *step) {
    const char *sentence = fix_sentence(page->arena, page->result, step);
    if (sentence == NULL) {
        return;
    }
    Location first = step->fix_count > 0
                         ? (Location){.file = step->fix->file, .line = step->fix->line}
                         : *step->suspects;
    page_put(page,
             "<div class=\"fix\">\n<p class=\"prose\">%s <a href=\"#line-%d-%zu\">Go to line "
             "%zu.</a></p>\n",
             sentence, page_source_of(page, &first), first.line, first.line);
    page_element(page, "pre", "change", fix_difference(page->arena, step->fix, step->fix_count));
    page_put(page, "</div>\n");
}

static void put_step(const Page *page, const CaseRuns *runs, const StepResult *step,
                     const StaffView *staff) {
    static const char *const CLASSES[] = {
        [STANDING_FULL] = "full", [STANDING_PART] = "part", [STANDING_NONE] = "none"};
    static const char *const WORDS[] = {
        [STANDING_FULL] = "✓ Passed", [STANDING_PART] = "◐ Partly", [STANDING_NONE] = "✗ Failed"};
    Standing standing = step_standing(step);
    page_put(page,
             "<section class=\"step %s\" id=\"step-%s\">\n<h2><span class=\"badge\">%s</span> "
             "<span class=\"title\">%s</span> <span class=\"score\">%s%s</span></h2>\n",
             CLASSES[standing], step->id, WORDS[standing], step->title,
             phrase_score(page->arena, step->score, step->max_score), step->bonus ? " bonus" : "");
    page_element(page, "p", "quiet", phrase_borrowed(page->arena, step));
    for (size_t i = 0; i < step->group_count; i++) {
        const GroupResult *group = &step->groups[i];
        if (group->failure != NULL) {
            put_failing_group(page, runs, step, group, staff);
        }
        put_notice(page, "Advice:", advice_is_new(page->result, group) ? group->advice : NULL);
    }
    put_fix(page, step);
    page_put(page, "</section>\n");
}

static void put_review(const Page *page, const Review *review) {
    page_put(page, "<section class=\"card review\" id=\"review\">\n<h2>From the instructor</h2>\n");
    for (size_t i = 0; i < review->mark_count; i++) {
        page_put(
            page,
            "<p class=\"rubric\"><span class=\"title\">%s</span> <b class=\"score\">%s</b></p>\n",
            review->marks[i].title, phrase_rubric_mark(page->arena, &review->marks[i]));
    }
    for (size_t i = 0; i < review->comment_count; i++) {
        page_comment(page, &review->comments[i]);
    }
    page_put(page, "</section>\n");
}

/* Writes the diagnostics that are about no line of a listed file. The rest appear in the
 * listings. */
static void put_placeless_diagnostics(const Page *page, const Result *result) {
    size_t count = 0;
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        if (page_source_of(page, &result->diagnostics[i].where) < 0) {
            page_put(page, count++ == 0 ? "<h2>From the compiler</h2>\n" : "\n");
            page_diagnostic(page, &result->diagnostics[i]);
        }
    }
}

static void put_compiler(const Page *page, const Result *result) {
    if (result->compiler == NULL || result->flag_count == 0) {
        return;
    }
    page_put(page, "<details class=\"compiler quiet\">\n<summary>Compiled with %s</summary>\n<p>",
             result->compiler);
    for (size_t i = 0; i < result->flag_count; i++) {
        page_put(page, "<code>%s</code> ", result->flags[i]);
    }
    page_put(page, "</p>\n</details>\n");
}

void write_html(GString *out, const Result *result, const ReportOptions *options) {
    g_autoptr(Arena) arena = arena_new();
    Page page = {.out = out, .arena = arena, .result = result};
    const char *student = student_of(&page, options);
    const char *title = student != NULL ? arena_printf(arena, "%s: %s%s", student, result->title,
                                                       options->staff != NULL ? " (for staff)" : "")
                                        : result->title;
    CaseRuns runs = runs_find(&page);
    const char *style =
        arena_printf(arena, "%s%s%s", asset("report/assets/student.css").data,
                     options->staff != NULL ? asset("report/assets/staff.css").data : "",
                     runs_style(&page, &runs));
    page_begin(&page, title, style, NULL);
    if (options->staff != NULL) {
        put_staff_banner(&page, options->staff);
    }
    put_header(&page, result, student);
    if (result->step_count > 0) {
        page_put(&page, "<div class=\"card steps\">\n");
        for (size_t i = 0; i < result->step_count; i++) {
            put_step(&page, &runs, &result->steps[i], options->staff);
        }
        page_put(&page, "</div>\n");
    }
    if (result->review != NULL) {
        put_review(&page, result->review);
    }
    put_placeless_diagnostics(&page, result);
    page_listings(&page, &runs);
    put_compiler(&page, result);
    page_end(&page, NULL);
}
