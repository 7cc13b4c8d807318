#include "base/text.h"

static bool is_visible(gunichar c) {
    return c == ' ' || (g_unichar_validate(c) && g_unichar_isprint(c) && !g_unichar_isspace(c));
}

/* In a C literal a hex escape would swallow the digits after it, so those use octal. */
static void append_escape(GString *out, char byte, bool digit_follows) {
    static const char named[] = "\n\t\r\"\\";
    const char *found = byte != '\0' ? strchr(named, byte) : NULL;
    if (found != NULL) {
        g_string_append_printf(out, "\\%c", "ntr\"\\"[found - named]);
    } else {
        g_string_append_printf(out, digit_follows ? "\\%03o" : "\\x%02x", (unsigned char)byte);
    }
}

/* `kept` lists the control characters that stay as they are. `quoted` makes a C string literal. */
static char *escape(Arena *arena, Bytes bytes, const char *kept, bool quoted) {
    GString *out = g_string_new(quoted ? "\"" : "");
    for (size_t i = 0; i < bytes.size;) {
        const char *at = bytes.data + i;
        if (g_ascii_isprint(*at) && !quoted) {
            g_string_append_c(out, bytes.data[i++]);
            continue;
        }
        gunichar c = g_utf8_get_char_validated(at, (gssize)(bytes.size - i));
        bool stays = is_visible(c) || (*at != '\0' && strchr(kept, *at) != NULL);
        if (stays && !(quoted && (c == '"' || c == '\\'))) {
            g_string_append_unichar(out, c);
            i += (size_t)(g_utf8_next_char(at) - at);
        } else {
            i++;
            append_escape(out, *at, quoted && i < bytes.size && g_ascii_isxdigit(at[1]));
        }
    }
    g_string_append(out, quoted ? "\"" : "");
    return arena_own(arena, g_string_free(out, FALSE), g_free);
}

char *text_printable(Arena *arena, Bytes bytes) {
    return escape(arena, bytes, "\n\t", false);
}

char *text_one_line(Arena *arena, Bytes bytes) {
    return escape(arena, bytes, "", false);
}

char *text_quoted(Arena *arena, Bytes bytes) {
    return escape(arena, bytes, "", true);
}

bool text_is_utf16(Bytes saved) {
    return g_str_has_prefix(saved.data, "\xff\xfe") || g_str_has_prefix(saved.data, "\xfe\xff");
}

Bytes text_from_saved(Arena *arena, Bytes saved) {
    size_t size = 0;
    char *text = text_is_utf16(saved) ? g_convert(saved.data, (gssize)saved.size, "UTF-8", "UTF-16",
                                                  NULL, &size, NULL)
                                      : NULL;
    if (text != NULL) {
        return (Bytes){arena_own(arena, text, g_free), size};
    }
    size_t mark = g_str_has_prefix(saved.data, "\xef\xbb\xbf") ? 3 : 0;
    return (Bytes){saved.data + mark, saved.size - mark};
}

size_t text_count_lines(Bytes text) {
    size_t count = text.size > 0 && text.data[text.size - 1] != '\n' ? 1 : 0;
    for (size_t i = 0; i < text.size; i++) {
        count += text.data[i] == '\n';
    }
    return count;
}

Bytes text_line(Bytes text, size_t number) {
    for (size_t start = 0, line = 1; start < text.size; line++) {
        const char *feed = memchr(text.data + start, '\n', text.size - start);
        size_t end = feed != NULL ? (size_t)(feed - text.data) : text.size;
        if (line == number) {
            bool has_return = end > start && text.data[end - 1] == '\r';
            return (Bytes){text.data + start, end - start - (has_return ? 1 : 0)};
        }
        start = end + 1;
    }
    return bytes_of("");
}

/* The Levenshtein distance, ignoring letter case. */
static size_t edit_distance(const char *a, const char *b) {
    size_t length = strlen(b);
    g_autofree size_t *row = g_new(size_t, length + 1);
    for (size_t j = 0; j <= length; j++) {
        row[j] = j;
    }
    for (; *a != '\0'; a++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[j - 1]) ? 1 : 0);
            diagonal = row[j];
            row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[length];
}

const char *text_nearest(const char *word, const char *const *candidates) {
    const char *nearest = NULL;
    size_t bound = MIN(strlen(word) / 4 + 2, 4);
    for (; *candidates != NULL; candidates++) {
        size_t distance = edit_distance(word, *candidates);
        if (distance < bound) {
            nearest = *candidates;
            bound = distance;
        }
    }
    return nearest;
}

const char *text_line_name(Arena *arena, size_t file_count, const char *file, size_t line) {
    return file_count > 1 && file != NULL
               ? arena_printf(arena, "%zu of %s", line, text_one_line(arena, bytes_of(file)))
               : arena_printf(arena, "%zu", line);
}

void text_list(GString *list, const char *separator, const char *item) {
    if (item != NULL) {
        g_string_append_printf(list, "%s%s", list->len > 0 ? separator : "", item);
    }
}
