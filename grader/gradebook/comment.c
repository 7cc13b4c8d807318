#include "gradebook/comment.h"

#include "render/phrases.h"
#include "report/plain.h"

enum { STEPS_LIMIT = 600, REASONS_LIMIT = 600, COMMENTS_LIMIT = 1200 }; /* bytes */

static void append_comment(Arena *arena, const ReviewComment *comment, GString *out) {
    const char *place = phrase_comment_place(arena, comment);
    g_string_append_printf(out, " On %s: %s", place != NULL ? place : "the whole",
                           comment->text != NULL ? comment->text : comment->item);
}

const char *comment_write(Arena *arena, const Result *result, size_t first_note) {
    Arena *scratch = result->arena;
    g_autoptr(GString) steps = g_string_new("");
    for (size_t i = 0; i < result->step_count; i++) {
        const StepResult *step = &result->steps[i];
        g_string_append_printf(steps, " %s: %s.", step->title,
                               phrase_score(scratch, step->score, step->max_score));
    }
    g_autoptr(GString) marks = g_string_new("");
    for (size_t i = 0; result->review != NULL && i < result->review->mark_count; i++) {
        const RubricMark *mark = &result->review->marks[i];
        g_string_append_printf(marks, " %s: %s.", mark->title, phrase_rubric_mark(scratch, mark));
    }
    g_autoptr(GString) reasons = g_string_new("");
    for (size_t i = 0; i < result->penalty_count; i++) {
        g_string_append_printf(reasons, " %s %s", phrase_penalty(scratch, &result->penalties[i]),
                               result->penalties[i].reason);
    }
    for (size_t i = first_note; i < result->note_count; i++) {
        g_string_append_printf(reasons, " %s", result->notes[i].text);
    }
    g_autoptr(GString) comments = g_string_new("");
    for (size_t i = 0; result->review != NULL && i < result->review->comment_count; i++) {
        append_comment(scratch, &result->review->comments[i], comments);
    }
    GString *out = g_string_new("");
    g_string_printf(out, "%s.%s%s%s%s", phrase_headline(scratch, result),
                    plain_clip(scratch, steps->str, STEPS_LIMIT),
                    plain_clip(scratch, marks->str, STEPS_LIMIT),
                    plain_clip(scratch, reasons->str, REASONS_LIMIT),
                    plain_clip(scratch, comments->str, COMMENTS_LIMIT));
    g_strdelimit(out->str, "\n\t", ' ');
    g_string_replace(out, "&", "&amp;", 0);
    g_string_replace(out, "<", "&lt;", 0);
    g_string_replace(out, ">", "&gt;", 0);
    return arena_take(arena, out).data;
}

bool comment_is_ours(const char *cell) {
    return g_regex_match_simple("^(<p>)?Mark: [\\d.]+ of \\d", cell, 0, 0);
}
