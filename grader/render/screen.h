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
    Arena *arena; /* for passing strings */
    size_t width, indent;
    bool colour;
} Screen;

Screen screen_indented(const Screen *screen, size_t by);

/* The columns that the widest line takes. */
size_t screen_columns(const char *text);

/* One line of text in a style, to be part of a picture. */
const char *screen_styled(const Screen *screen, Style style, const char *text);

/* An empty line, unless there is one already or nothing has been written. */
void screen_gap(const Screen *screen);

/* These write whole lines, and nothing for a NULL text. Prose is wrapped and hangs after its
 * `lead`; a picture is never wrapped. */
void screen_prose(const Screen *screen, Style style, const char *lead, const char *text);
void screen_picture(const Screen *screen, Style style, const char *text);

/* Whether there is a picture among them, and they can stand side by side. */
bool screen_fits(const Screen *screen, const Exhibit *exhibits, size_t count);

/* Labelled values: side by side if they have several lines and fit, else one under another. */
void screen_exhibits(const Screen *screen, const Exhibit *exhibits, size_t count);
