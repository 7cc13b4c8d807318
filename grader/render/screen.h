/* Text laid out for a fixed-width font: indents, wrapped prose, pictures side by side, colour. */
#pragma once

#include "result/result.h"

typedef enum {
    STYLE_PLAIN,
    STYLE_STRONG,
    STYLE_FAINT,
    STYLE_GOOD,
    STYLE_BAD,
    STYLE_WARNING,
    STYLE_HINT,
} Style;

typedef struct {
    GString *out;
    Arena *arena; /* for temporary strings */
    size_t width, indent;
    bool colour;
} Screen;

Screen screen_indented(const Screen *screen, size_t by);

/* The columns that the widest line takes. */
size_t screen_columns(const char *text);

/* Wraps one line of text in the style's terminal codes, if colour is on. Writes nothing. */
const char *screen_styled(const Screen *screen, Style style, const char *text);

/* Writes an empty line, unless the output is empty or already ends with one. */
void screen_gap(const Screen *screen);

/* These write whole lines, and nothing for a NULL text. Prose starts after `lead` and is wrapped,
 * with later lines indented to match. A picture is text whose layout matters, and is never
 * wrapped. */
void screen_prose(const Screen *screen, Style style, const char *lead, const char *text);
void screen_picture(const Screen *screen, Style style, const char *text);

/* Whether to put the exhibits side by side: one has several lines, and together they fit the
 * width. */
bool screen_fits(const Screen *screen, const Exhibit *exhibits, size_t count);

/* Writes the exhibits side by side if screen_fits() says so, and otherwise one under another. */
void screen_exhibits(const Screen *screen, const Exhibit *exhibits, size_t count);
