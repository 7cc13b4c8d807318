#include "intake/saved.h"

#include "base/text.h"

enum { START_SIZE = 4096 };

/* What kind of document this is, or NULL. */
static const char *document_kind(Bytes content) {
    static const struct {
        const char *start, *kind;
    } KINDS[] = {
        {"\\s*\\{\\\\rtf", "rich text (RTF)"},
        {"%PDF-", "a PDF"},
        {"\\xd0\\xcf\\x11\\xe0", "a Word file"},
        {"PK\\x03\\x04.{26}(\\[Content_Types]\\.xml|_rels/|word/|docProps/)", "a Word file"},
        {"PK\\x03\\x04.{26}mimetypeapplication/vnd\\.oasis", "an OpenDocument file"},
        {"\\s*<(!doctype html|html|head|meta|!--|\\?xml)", "a web page"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        g_autoptr(GRegex) regex = g_regex_new(
            KINDS[i].start, G_REGEX_RAW | G_REGEX_ANCHORED | G_REGEX_CASELESS | G_REGEX_DOTALL, 0,
            NULL);
        if (g_regex_match_full(regex, content.data, (gssize)MIN(content.size, START_SIZE), 0, 0,
                               NULL, NULL)) {
            return KINDS[i].kind;
        }
    }
    return NULL;
}

bool saved_is_document(Bytes content) {
    return document_kind(content) != NULL;
}

/* A source starts with ASCII, which in UTF-16 has a NUL in every other byte. */
static const char *unmarked_utf16(Bytes saved) {
    const char *at = saved.data;
    if (saved.size < 4 || (at[0] == '\0') == (at[1] == '\0') ||
        (at[0] == '\0') != (at[2] == '\0') || (at[1] == '\0') != (at[3] == '\0')) {
        return NULL;
    }
    return at[0] == '\0' ? "UTF-16BE" : "UTF-16LE";
}

/* To a compiler a lone carriage return ends a line, even inside a string. */
static Bytes with_line_feeds(Arena *arena, Bytes text) {
    char *copy = (char *)arena_bytes(arena, text).data;
    for (size_t i = 0; i < text.size; i++) {
        if (copy[i] == '\r' && copy[i + 1] != '\n') {
            copy[i] = '\n';
        }
    }
    return (Bytes){copy, text.size};
}

Bytes saved_as_text(Arena *arena, const File *file, Note *note) {
    Bytes text = text_from_saved(arena, file->content);
    const char *encoding = unmarked_utf16(text);
    size_t size = 0;
    char *converted = encoding != NULL ? g_convert(text.data, (gssize)text.size, "UTF-8", encoding,
                                                   NULL, &size, NULL)
                                       : NULL;
    text = converted != NULL ? (Bytes){arena_own(arena, converted, g_free), size} : text;
    const char *kind = document_kind(text);
    const char *said = NULL;
    note->needs_human = true;
    if (kind != NULL) {
        said = arena_printf(arena, "is %s, and not C source. Save it as plain text", kind);
    } else if (text_is_utf16(text)) {
        said = "looks like damaged UTF-16. Save it as UTF-8";
    } else if (memchr(text.data, '\0', text.size) != NULL) {
        said = "holds NUL bytes, so it may not be plain text. Save it as UTF-8";
    } else if (converted != NULL) {
        said = "was saved as UTF-16 with no byte-order mark, and was converted to UTF-8";
    } else if (text_is_utf16(file->content)) {
        said = "was saved as UTF-16, and was converted to UTF-8";
        note->needs_human = false;
    }
    note->text = said != NULL ? arena_printf(arena, "%s %s.", file->name, said) : NULL;
    return with_line_feeds(arena, text);
}
