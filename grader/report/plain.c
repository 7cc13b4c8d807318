#include "report/plain.h"

#include "render/fixes.h"
#include "render/phrases.h"
#include "render/text_failure.h"

const char *plain_clip(Arena *arena, const char *text, size_t limit) {
    if (strlen(text) <= limit) {
        return text;
    }
    const char *end = NULL;
    g_utf8_validate_len(text, limit, &end);
    return arena_printf(arena, "%.*s\n[cut short]", (int)(end - text), text);
}

static void add_paragraph(GString *out, const char *text) {
    if (text != NULL && *text != '\0') {
        g_string_append_printf(out, "%s%s", out->len > 0 ? "\n\n" : "", text);
    }
}

const char *plain_remarks(Arena *arena, const Result *result) {
    GString *out = g_string_new("");
    if (result->status == RESULT_UNGRADED) {
        add_paragraph(out, GRADER_FAILED);
    }
    add_paragraph(out, result->cause);
    add_paragraph(out, phrase_withheld(arena, result));
    for (size_t i = 0; i < result->penalty_count; i++) {
        const Penalty *penalty = &result->penalties[i];
        add_paragraph(
            out, arena_printf(arena, "%s %s", phrase_penalty(arena, penalty), penalty->reason));
    }
    for (size_t i = 0; i < result->note_count; i++) {
        add_paragraph(out, result->notes[i].text);
    }
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        add_paragraph(out, plain_diagnostic(arena, &result->diagnostics[i]));
    }
    return arena_take(arena, out).data;
}

const char *plain_overview(Arena *arena, const Result *result) {
    GString *out = g_string_new(phrase_headline(arena, result));
    add_paragraph(out, plain_remarks(arena, result));
    return arena_take(arena, out).data;
}

const char *plain_group(Arena *arena, const GroupResult *group) {
    GString *out = g_string_new("");
    if (group->failure != NULL) {
        g_string_printf(out, "%s (%s): %s", group->name,
                        phrase_score(arena, group->score, group->max_score),
                        phrase_verdict(arena, group));
        add_paragraph(out, phrase_credit(arena, group));
        add_paragraph(out, plain_failure(arena, group->failure));
    }
    if (group->advice != NULL) {
        add_paragraph(out, arena_printf(arena, "Advice on %s: %s", group->name, group->advice));
    }
    return arena_take(arena, out).data;
}

static const char *step_detail(Arena *arena, const Result *result, const StepResult *step,
                               size_t budget) {
    GString *out = g_string_new("");
    add_paragraph(out, phrase_borrowed(arena, step));
    add_paragraph(out, fix_sentence(arena, result, step));
    add_paragraph(out, fix_difference(arena, step->fix, step->fix_count));
    for (size_t i = 0; i < step->group_count; i++) {
        const char *text = plain_group(arena, &step->groups[i]);
        add_paragraph(out, plain_clip(arena, text, budget / step->group_count));
    }
    return arena_take(arena, out).data;
}

static ScoreRow step_row(Arena *arena, const Result *result, const StepResult *step,
                         size_t budget) {
    const char *name = step->bonus ? arena_printf(arena, "%s (bonus of %s)", step->title,
                                                  points_text(step->max_score).text)
                                   : step->title;
    return (ScoreRow){name, step->score, step->bonus ? 0 : step->max_score,
                      step_standing(step) == STANDING_FULL,
                      step_detail(arena, result, step, budget)};
}

ScoreRows plain_rows(Arena *arena, const Result *result, size_t budget) {
    ScoreRows rows = {ARENA_NEW(arena, ScoreRow, result->step_count + 1), 0};
    Points earned = 0;
    for (size_t i = 0; i < result->step_count; i++) {
        rows.items[rows.count++] =
            step_row(arena, result, &result->steps[i], budget / result->step_count);
        earned += result->steps[i].score;
    }
    /* The row shows what the penalties really took off. That can be less than their sum, because a
     * mark never goes below zero. */
    if (earned != result->score) {
        rows.items[rows.count++] = (ScoreRow){"Penalties", result->score - earned, 0, false, ""};
    }
    return rows;
}
