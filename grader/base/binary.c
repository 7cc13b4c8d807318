#include "base/binary.h"

#include "base/text.h"

enum { ROW_BYTES = 8, ROWS_BEFORE = 2, ROWS_SHOWN = 6 };

bool bytes_are_binary(Bytes bytes) {
    size_t outside_ascii = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        unsigned char c = (unsigned char)bytes.data[i];
        /* Bell, backspace, white space and a terminal's escapes are printed as text. */
        if (c < '\a' || (c > '\r' && c < ' ' && c != '\x1b') || c == 0x7f || c == 0xff) {
            return true;
        }
        outside_ascii += c >> 7;
    }
    return outside_ascii * 3 > bytes.size && !g_utf8_validate_len(bytes.data, bytes.size, NULL);
}

size_t bytes_first_difference(Bytes a, Bytes b) {
    size_t at = 0;
    while (at < MIN(a.size, b.size) && a.data[at] == b.data[at]) {
        at++;
    }
    return at;
}

static void append_row(GString *out, Bytes bytes, size_t start) {
    size_t end = MIN(start + ROW_BYTES, bytes.size);
    g_string_append_printf(out, "%04zx ", start);
    for (size_t i = start; i < end; i++) {
        g_string_append_printf(out, " %02x", (unsigned char)bytes.data[i]);
    }
    g_string_append_c(out, '\n');
}

const char *bytes_in_hex(Arena *arena, Bytes bytes, size_t around) {
    size_t start = (MAX(around / ROW_BYTES, ROWS_BEFORE) - ROWS_BEFORE) * ROW_BYTES;
    size_t end = MIN(start + (size_t)ROWS_SHOWN * ROW_BYTES, bytes.size);
    GString *out = g_string_new(start > 0 ? "...\n" : "");
    for (size_t row = start; row < end; row += ROW_BYTES) {
        append_row(out, bytes, row);
    }
    g_string_append_printf(out, "%s(%zu byte%s in all)", end < bytes.size ? "... " : "", bytes.size,
                           text_plural(bytes.size));
    return arena_take(arena, out).data;
}
