#include "case/describe_text.h"

#include "base/binary.h"
#include "base/text.h"

enum { LONGEST_LINE = 200 };

static void append_lines(Arena *arena, GString *out, Bytes text, size_t first, size_t last) {
    const char *end = text.data + text.size;
    const char *start = first <= last ? text_line(text, first).data : end;
    for (size_t number = first; number <= last; number++) {
        Bytes line = text_line((Bytes){start, (size_t)(end - start)}, number - first + 1);
        g_string_append_printf(
            out, "%s%s%s", number > 1 ? "\n" : "",
            text_printable(arena, (Bytes){line.data, MIN(line.size, LONGEST_LINE)}),
            line.size > LONGEST_LINE ? " ..." : "");
    }
}

const char *describe_text(Arena *arena, Bytes text, bool endless) {
    size_t count = text_count_lines(text);
    GString *out = g_string_new(count == 0 ? "(nothing)" : "");
    if (count <= HEAD_LINES + (endless ? 0 : TAIL_LINES + 1)) {
        append_lines(arena, out, text, 1, count);
    } else if (endless) {
        append_lines(arena, out, text, 1, HEAD_LINES);
        g_string_append(out, "\n... and so on");
    } else {
        append_lines(arena, out, text, 1, HEAD_LINES);
        g_string_append_printf(out, "\n... %zu more lines ...", count - HEAD_LINES - TAIL_LINES);
        append_lines(arena, out, text, count - TAIL_LINES + 1, count);
    }
    return arena_take(arena, out).data;
}

const char *describe_content(Arena *arena, Bytes content) {
    return bytes_are_binary(content) ? bytes_in_hex(arena, content, 0)
                                     : describe_text(arena, content, false);
}
