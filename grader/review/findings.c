#include "review/findings.h"

#include "render/fixes.h"
#include "render/page.h"
#include "render/phrases.h"
#include "render/places.h"

/* Takes what the page has so far as the finding's details. */
static void add_finding(json_t *findings, const Page *page, const char *kind, const char *step,
                        const char *title, const char *summary, Location place) {
    json_array_append_new(findings,
                          json_pack("{ss ss? ss ss? ss ss? si}", "kind", kind, "step", step,
                                    "title", title, "summary", summary, "html", page->out->str,
                                    "file", place.file, "line", (int)place.line));
    g_string_truncate(page->out, 0);
}

static void add_failure(json_t *findings, const Page *page, const Result *result, GroupRef at) {
    Arena *arena = page->arena;
    Location place = failure_place(arena, result, at);
    /* It stands under its line, and the hint is for the student. */
    Failure shown = *at.group->failure;
    shown.hint = NULL;
    if (shown.trace_count > 0 && is_same_line(&place, shown.trace)) {
        shown.trace = memcpy(ARENA_NEW(arena, Location, shown.trace_count), shown.trace,
                             shown.trace_count * sizeof(Location));
        *shown.trace = (Location){0};
    }
    page_failure(page, &shown);
    page_element(page, "p", "prose", phrase_credit(arena, at.group));
    page_element(page, "p", "quiet",
                 at.group->feedback != FEEDBACK_FULL ? "This case is kept from the student."
                                                     : NULL);
    add_finding(findings, page, "failure", at.step->id,
                arena_printf(arena, "%s, %s: %s", at.step->title, at.group->name,
                             phrase_verdict(arena, at.group)),
                phrase_summary(arena, at.group->failure).prose, place);
}

static void add_step(json_t *findings, const Page *page, const Result *result,
                     const StepResult *step) {
    Arena *arena = page->arena;
    for (size_t i = 0; i < step->group_count; i++) {
        const GroupResult *group = &step->groups[i];
        if (group->failure != NULL && first_with_same_cause(result, group).group == NULL) {
            add_failure(findings, page, result, (GroupRef){step, group});
        }
        if (advice_is_new(result, group)) {
            page_element(page, "p", "prose", group->advice);
            add_finding(findings, page, "warning", NULL, "Advice", group->advice, (Location){0});
        }
    }
    if (step->fix_count > 0 && !fix_is_repeated(result, step)) {
        page_element(page, "pre", "change", fix_difference(arena, step->fix, step->fix_count));
        add_finding(findings, page, "fix", NULL,
                    arena_printf(arena, "Proven fix for %s", step->title), NULL,
                    fix_place(arena, result, step));
    }
}

static bool is_shown_with_failure(const Result *result, const Diagnostic *diagnostic) {
    for (size_t s = 0; s < result->step_count; s++) {
        for (size_t g = 0; g < result->steps[s].group_count; g++) {
            const Failure *failure = result->steps[s].groups[g].failure;
            if (failure != NULL && failure->diagnostic_count > 0 &&
                failure->verdict == VERDICT_BUILD_ERROR &&
                diagnostics_equal(failure->diagnostics, diagnostic)) {
                return true;
            }
        }
    }
    return false;
}

json_t *findings_of(const Result *result) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) html = g_string_new("");
    Page page = {.out = html, .arena = arena};
    json_t *findings = json_array();
    for (size_t i = 0; i < result->step_count; i++) {
        add_step(findings, &page, result, &result->steps[i]);
    }
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const Diagnostic *diagnostic = &result->diagnostics[i];
        if (!is_shown_with_failure(result, diagnostic)) {
            page_diagnostic(&page, diagnostic);
            add_finding(
                findings, &page, diagnostic->is_error ? "failure" : "warning", NULL,
                diagnostic->is_error ? "Compiler error" : "Compiler warning", diagnostic->message,
                source_place(arena, result, diagnostic->where.file, diagnostic->where.line));
        }
    }
    return findings;
}
