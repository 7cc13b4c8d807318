#include "render/text_failure.h"

#include "render/phrases.h"
#include "render/repeats.h"

enum { PLAIN_WIDTH = 80 };

/* Writes the source line without its indent, and a caret under the column if that is known. Columns
 * count bytes, so the caret is left out if the line has escaped or non-ASCII characters. */
static void put_source(const Screen *screen, const Location *where) {
    if (where->text == NULL || *where->text == '\0') {
        return;
    }
    size_t indent = strspn(where->text, " \t");
    char *code = g_strdelimit(arena_strdup(screen->arena, where->text + indent), "\t", ' ');
    const char *margin = arena_printf(screen->arena, "%4zu |", where->line);
    screen_picture(
        screen, STYLE_PLAIN,
        arena_printf(screen->arena, "%s %s", screen_styled(screen, STYLE_FAINT, margin), code));
    if (where->column > indent && where->column - indent <= strlen(code) + 1 &&
        g_str_is_ascii(code) && strstr(code, "\\x") == NULL) {
        const char *bar = arena_printf(screen->arena, "%*s", (int)strlen(margin), "|");
        screen_picture(
            screen, STYLE_FAINT,
            arena_printf(screen->arena, "%s %*s", bar, (int)(where->column - indent), "^"));
    }
}

void screen_diagnostic(const Screen *screen, const Diagnostic *diagnostic) {
    const Location *where = &diagnostic->where;
    g_autoptr(GString) head = g_string_new(
        phrase_place(screen->arena, &(Location){.file = where->file, .line = where->line}));
    if (where->file != NULL && where->column > 0) {
        g_string_append_printf(head, ":%zu", where->column);
    }
    g_string_append(head, where->file != NULL ? ": " : "");
    g_string_append_printf(head, "%s: %s", diagnostic->is_error ? "error" : "warning",
                           diagnostic->message);
    screen_prose(screen, diagnostic->is_error ? STYLE_BAD : STYLE_WARNING, "", head->str);
    put_source(screen, where);
    screen_prose(screen, STYLE_PLAIN, "", diagnostic->advice);
}

static void put_trace(const Screen *screen, const Failure *failure) {
    for (size_t i = 0; i < failure->trace_count; i++) {
        Location where = failure->trace[i];
        where.column = i == 0 ? where.column : 0;
        screen_prose(screen, i == 0 ? STYLE_STRONG : STYLE_PLAIN, i == 0 ? "At " : "Called from ",
                     phrase_place(screen->arena, &where));
        put_source(screen, &where);
        Screen inner = screen_indented(screen, 7);
        screen_picture(&inner, STYLE_HINT,
                       i == 0 ? phrase_variables(screen->arena, failure) : NULL);
    }
    screen_picture(screen, STYLE_PLAIN, phrase_calls(screen->arena, failure));
}

static void put_summary(const Screen *screen, const Failure *failure) {
    Summary summary = phrase_summary(screen->arena, failure);
    screen_prose(screen, STYLE_PLAIN, "", summary.prose);
    Screen inner = screen_indented(screen, 2);
    screen_picture(&inner, STYLE_PLAIN, summary.picture);
}

/* If the expected or actual value has several lines and there is room, the inputs share a row with
 * them, where they are easiest to compare. Otherwise the inputs come first, above the summary. */
static void put_values(const Screen *screen, const Failure *failure) {
    size_t given = failure->input_count;
    Exhibit *all = ARENA_NEW(screen->arena, Exhibit, given + 2);
    for (size_t i = 0; i < given; i++) {
        all[i] = failure->inputs[i];
    }
    if (!difference_shows_both(failure)) {
        all[given] = failure->expected;
        all[given + 1] = failure->actual;
    }
    bool is_one_row = screen_fits(screen, all + given, 2) && screen_fits(screen, all, given + 2);
    size_t before = is_one_row ? 0 : given;
    screen_exhibits(screen, all, before);
    put_summary(screen, failure);
    screen_exhibits(screen, all + before, given + 2 - before);
}

void screen_failure(const Screen *screen, const Failure *failure) {
    screen_prose(screen, STYLE_PLAIN, "Case: ", failure->title);
    screen_picture(screen, STYLE_STRONG, failure->call);
    put_values(screen, failure);
    screen_picture(screen, STYLE_PLAIN, failure->difference);
    put_trace(screen, failure);
    for (size_t i = 0; i < failure->output_count; i++) {
        screen_exhibits(screen, &failure->outputs[i], 1);
    }
    for (size_t i = 0; i < failure->diagnostic_count; i++) {
        screen_diagnostic(screen, &failure->diagnostics[i]);
    }
    screen_prose(screen, STYLE_HINT, "Hint: ", failure->hint);
}

static Screen plain_screen(Arena *arena) {
    return (Screen){.out = g_string_new(""), .arena = arena, .width = PLAIN_WIDTH};
}

static const char *plain_text(const Screen *screen) {
    return arena_own(screen->arena, g_strchomp(g_string_free(screen->out, FALSE)), g_free);
}

const char *plain_failure(Arena *arena, const Failure *failure) {
    Screen screen = plain_screen(arena);
    screen_failure(&screen, failure);
    return plain_text(&screen);
}

const char *plain_diagnostic(Arena *arena, const Diagnostic *diagnostic) {
    Screen screen = plain_screen(arena);
    screen_diagnostic(&screen, diagnostic);
    return plain_text(&screen);
}
