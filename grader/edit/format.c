#include "edit/format.h"

bool format_read(Arena *arena, const BodyToken *string, FormatText *format) {
    Bytes text = string->token.text;
    if (text.size < 2 || *text.data != '"' || text.data[text.size - 1] != '"') {
        return false;
    }
    *format =
        (FormatText){ARENA_NEW(arena, Bytes, text.size), ARENA_NEW(arena, Bytes, text.size), 0};
    const char *start = text.data + 1;
    const char *end = text.data + text.size - 1;
    for (const char *at = start; at < end; at++) {
        const char *letter = at + 1 + strspn(at + 1, "-+ #*.0123456789hlLz");
        if (*at == '%' && letter < end && g_ascii_isalpha(*letter)) {
            format->pieces[format->count] = (Bytes){start, (size_t)(at - start)};
            format->conversions[format->count++] = (Bytes){at, (size_t)(letter + 1 - at)};
            start = letter + 1;
            at = letter;
        } else if (*at == '%' || *at == '\\') {
            at++;
        }
    }
    format->pieces[format->count] = (Bytes){start, (size_t)(end - start)};
    return true;
}
