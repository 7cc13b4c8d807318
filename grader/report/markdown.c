/* GitHub-flavoured Markdown. Whatever a student can influence stands in a fenced block. */
#include "render/phrases.h"
#include "report/plain.h"
#include "report/report.h"

/* GitHub allows a job summary of 1 MiB. A text of nothing but backticks needs two fences of its own
 * length, which triples its size. */
enum { REMARKS_LIMIT = 50 * 1000, DETAILS_LIMIT = 250 * 1000 };

static const char *inline_text(Arena *arena, const char *text) {
    GString *out = g_string_new("");
    for (; *text != '\0'; text++) {
        if (strchr("\\`*_[]<>|&~#$", *text) != NULL) {
            g_string_append_c(out, '\\');
        }
        g_string_append_c(out, *text == '\n' ? ' ' : *text);
    }
    return arena_take(arena, out).data;
}

static void write_block(GString *out, const char *text) {
    if (*text == '\0') {
        return;
    }
    size_t longest = 2;
    for (const char *at = strchr(text, '`'); at != NULL; at = strchr(at, '`')) {
        size_t run = strspn(at, "`");
        longest = MAX(longest, run);
        at += run;
    }
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_string_append_printf(out, "\n%stext\n%s\n%s\n", fence, text, fence);
}

static void write_table(GString *out, Arena *arena, ScoreRows rows) {
    if (rows.count > 0) {
        g_string_append(out, "\n| Step | Result | Points | Out of |\n|---|---|--:|--:|\n");
    }
    for (const ScoreRow *row = rows.items; row < rows.items + rows.count; row++) {
        g_string_append_printf(out, "| %s | %s | %s | %s |\n", inline_text(arena, row->name),
                               row->passed ? "passed" : "**failed**", points_text(row->score).text,
                               row->max_score > 0 ? points_text(row->max_score).text : "");
    }
}

void write_markdown(GString *out, const Result *result,
                    const ReportOptions *options G_GNUC_UNUSED) {
    g_autoptr(Arena) arena = arena_new();
    ScoreRows rows = plain_rows(arena, result, DETAILS_LIMIT);
    if (*result->title != '\0') {
        g_string_append_printf(out, "# %s\n\n", inline_text(arena, result->title));
    }
    g_string_append_printf(out, "**%s**\n", phrase_headline(arena, result));
    write_table(out, arena, rows);
    write_block(out, plain_clip(arena, plain_remarks(arena, result), REMARKS_LIMIT));
    for (const ScoreRow *row = rows.items; row < rows.items + rows.count; row++) {
        if (*row->detail != '\0') {
            g_string_append_printf(out, "\n## %s\n", inline_text(arena, row->name));
            write_block(out, row->detail);
        }
    }
}
