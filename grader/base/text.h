/* Text helpers. Results live in the arena. */
#pragma once

#include "base/arena.h"

/* Turns any bytes into valid UTF-8 that is harmless on a terminal and legal in XML. Line feeds and
 * tabs stay; other controls, invisible characters and invalid bytes become escapes such as \x1b. */
char *text_printable(Arena *arena, Bytes bytes);

/* The same on one line: line feeds and tabs are escaped too. */
char *text_one_line(Arena *arena, Bytes bytes);

/* A C string literal that spells exactly these bytes, quotes included. */
char *text_quoted(Arena *arena, Bytes bytes);

/* Removes the byte-order mark that an editor may have saved, and converts the text to UTF-8 if the
 * mark says UTF-16. Anything else, including damaged UTF-16, is returned unchanged. `saved` must be
 * followed by a NUL, and so is the result. */
Bytes text_from_saved(Arena *arena, Bytes saved);
bool text_is_utf16(Bytes saved);

/* The last line counts whether or not it has a line end. */
size_t text_count_lines(Bytes text);

/* The line with this number, counted from 1, without its line end. Empty past the last. */
Bytes text_line(Bytes text, size_t number);

/* What follows "line" in a sentence: "12", or "12 of list.c" if there are several files. */
const char *text_line_name(Arena *arena, size_t file_count, const char *file, size_t line);

/* The one of the NULL-terminated `candidates` that `word` is likely a misspelling of, or NULL. */
const char *text_nearest(const char *word, const char *const *candidates);

/* Appends the item, after the separator unless the list is empty. A NULL item adds nothing. */
void text_list(GString *list, const char *separator, const char *item);

/* The plural ending, for a format such as "%zu case%s". */
static inline const char *text_plural(size_t count) {
    return count == 1 ? "" : "s";
}
