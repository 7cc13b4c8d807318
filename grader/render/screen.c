#include "render/screen.h"

enum { TAB_STOP = 8, GUTTER = 4, INSET = 2, NARROWEST_PROSE = 20, LONGEST_LEAD = 24 };

Screen screen_indented(const Screen *screen, size_t by) {
    Screen inner = *screen;
    inner.indent += by;
    return inner;
}

static size_t advance(size_t column, gunichar c) {
    if (c == '\t') {
        return (column / TAB_STOP + 1) * TAB_STOP;
    }
    if (c == '\n') {
        return 0;
    }
    return g_unichar_iszerowidth(c) ? column : column + (g_unichar_iswide(c) ? 2 : 1);
}

size_t screen_columns(const char *text) {
    size_t widest = 0;
    for (size_t column = 0; *text != '\0'; text = g_utf8_next_char(text)) {
        column = advance(column, g_utf8_get_char(text));
        widest = MAX(widest, column);
    }
    return widest;
}

/* A final line feed does not start another line. Tabs become spaces, because indenting a line would
 * move its tab stops. */
static char **split_lines(Arena *arena, const char *text) {
    g_autoptr(GString) flat = g_string_new("");
    for (size_t column = 0; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        size_t next = advance(column, c);
        if (c == '\t') {
            g_string_append_printf(flat, "%*s", (int)(next - column), "");
        } else if (c != '\n' || text[1] != '\0') {
            g_string_append_unichar(flat, c);
        }
        column = next;
    }
    return arena_own(arena, g_strsplit(flat->str, "\n", -1), (GDestroyNotify)g_strfreev);
}

const char *screen_styled(const Screen *screen, Style style, const char *text) {
    static const char *const CODES[] = {
        [STYLE_STRONG] = "1", [STYLE_FAINT] = "2",    [STYLE_GOOD] = "1;32",
        [STYLE_BAD] = "1;31", [STYLE_WARNING] = "33", [STYLE_HINT] = "36",
    };
    if (!screen->colour || style == STYLE_PLAIN || *text == '\0') {
        return text;
    }
    return arena_printf(screen->arena, "\033[%sm%s\033[0m", CODES[style], text);
}

void screen_gap(const Screen *screen) {
    GString *out = screen->out;
    if (out->len >= 2 && out->str[out->len - 2] != '\n') {
        g_string_append_c(out, '\n');
    }
}

static void put_line(const Screen *screen, Style style, char *line) {
    g_strchomp(line);
    g_string_append_printf(screen->out, "%*s%s\n", *line != '\0' ? (int)screen->indent : 0, "",
                           screen_styled(screen, style, line));
}

void screen_picture(const Screen *screen, Style style, const char *text) {
    for (char **line = split_lines(screen->arena, text != NULL ? text : ""); *line != NULL;
         line++) {
        put_line(screen, style, *line);
    }
}

/* Where to wrap a line: the number of bytes before the last space that fits in `room` columns. If
 * the first word is longer than that, it is kept whole. */
static size_t fitting_length(const char *line, size_t room) {
    const char *cut = NULL;
    size_t column = 0;
    for (const char *at = line; *at != '\0'; at = g_utf8_next_char(at)) {
        cut = *at == ' ' && at > line ? at : cut;
        column = advance(column, g_utf8_get_char(at));
        if (column > room && cut != NULL) {
            return (size_t)(cut - line);
        }
    }
    return strlen(line);
}

void screen_prose(const Screen *screen, Style style, const char *lead, const char *text) {
    size_t hang = screen_columns(lead);
    size_t used = screen->indent + hang;
    size_t room = MAX(screen->width, used + NARROWEST_PROSE) - used;
    for (char **line = split_lines(screen->arena, text != NULL ? text : ""); *line != NULL;
         line++) {
        const char *rest = *line;
        do {
            size_t length = fitting_length(rest, room);
            put_line(screen, style, arena_printf(screen->arena, "%s%.*s", lead, (int)length, rest));
            lead = arena_printf(screen->arena, "%*s", (int)hang, "");
            rest += length + strspn(rest + length, " ");
        } while (*rest != '\0');
    }
}

/* An exhibit that has been split into lines and measured. */
typedef struct {
    const char *label;
    char **lines;
    size_t height, columns;
} Panel;

static Panel panel_of(Arena *arena, const Exhibit *exhibit) {
    const char *text = *exhibit->text != '\0' ? exhibit->text : "(nothing)";
    Panel panel = {.label =
                       exhibit->label != NULL ? arena_printf(arena, "%s:", exhibit->label) : "",
                   .lines = split_lines(arena, text)};
    panel.height = g_strv_length(panel.lines);
    panel.columns = MAX(screen_columns(panel.label), INSET + screen_columns(text));
    return panel;
}

static void append_cell(GString *row, const char *text, size_t inset, size_t columns) {
    int padding = (int)(columns - inset - screen_columns(text));
    g_string_append_printf(row, "%*s%s%*s", (int)inset, "", text, padding, "");
}

static void put_side_by_side(const Screen *screen, const Panel *panels, size_t count) {
    g_autoptr(GString) row = g_string_new("");
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        append_cell(row, panels[i].label, 0, panels[i].columns + GUTTER);
        height = MAX(height, panels[i].height);
    }
    put_line(screen, STYLE_FAINT, row->str);
    for (size_t y = 0; y < height; y++) {
        g_string_truncate(row, 0);
        for (size_t i = 0; i < count; i++) {
            const char *line = y < panels[i].height ? panels[i].lines[y] : "";
            append_cell(row, line, INSET, panels[i].columns + GUTTER);
        }
        put_line(screen, STYLE_PLAIN, row->str);
    }
}

/* A value of one line follows its label, and such values are aligned with each other. */
static void put_stacked(const Screen *screen, const Panel *panels, size_t count) {
    size_t label_columns = 0;
    for (size_t i = 0; i < count; i++) {
        label_columns = MAX(label_columns, screen_columns(panels[i].label));
    }
    for (const Panel *panel = panels; panel < panels + count; panel++) {
        if (panel->height == 1 && label_columns <= LONGEST_LEAD) {
            int padding = (int)(label_columns - screen_columns(panel->label));
            put_line(screen, STYLE_PLAIN,
                     arena_printf(screen->arena, "%s%*s %s",
                                  screen_styled(screen, STYLE_FAINT, panel->label), padding, "",
                                  panel->lines[0]));
        } else {
            put_side_by_side(screen, panel, 1);
        }
    }
}

bool screen_fits(const Screen *screen, const Exhibit *exhibits, size_t count) {
    size_t columns = screen->indent;
    bool is_tall = false;
    for (size_t i = 0; i < count; i++) {
        if (exhibits[i].text != NULL) {
            Panel panel = panel_of(screen->arena, &exhibits[i]);
            columns += panel.columns + GUTTER;
            is_tall = is_tall || panel.height > 1;
        }
    }
    return is_tall && columns <= screen->width + GUTTER;
}

void screen_exhibits(const Screen *screen, const Exhibit *exhibits, size_t count) {
    Panel *panels = ARENA_NEW(screen->arena, Panel, count);
    size_t shown = 0;
    for (size_t i = 0; i < count; i++) {
        if (exhibits[i].text != NULL) {
            panels[shown++] = panel_of(screen->arena, &exhibits[i]);
        }
    }
    if (screen_fits(screen, exhibits, count)) {
        put_side_by_side(screen, panels, shown);
    } else {
        put_stacked(screen, panels, shown);
    }
}
