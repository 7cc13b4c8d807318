#include "salvage/patch.h"

#include "base/text.h"

#include <stdint.h>

static void append_line_ends(GString *out, const char *at, const char *end) {
    for (; at < end; at++) {
        g_string_append(out, *at == '\n' ? "\n" : "");
    }
}

/* Leaves only the line ends, and any directives that are to be kept. */
static void append_emptied(GString *out, const SalvagedPiece *item, const Token *first) {
    const Piece *piece = item->piece;
    bool keeps_directives = piece->kind != PIECE_DIRECTIVE && !item->drops_directives;
    const char *at = first->text.data;
    for (const Token *token = first; keeps_directives && token <= piece->last; token++) {
        if (token->kind == TOKEN_DIRECTIVE) {
            append_line_ends(out, at, token->text.data);
            g_string_append_len(out, token->text.data, (gssize)token->text.size);
            at = token->text.data + token->text.size;
        }
    }
    append_line_ends(out, at, piece->last->text.data + piece->last->text.size);
}

static void append_stand_in(GString *out, SalvagedPiece *item) {
    if (item->fate == FATE_REMOVED) {
        if (item->result != NULL) {
            g_string_append_printf(out, "%s %s(); ", item->result, item->name);
        }
        /* Under another name in C, it conflicts with no declaration of the function. */
        g_string_append_printf(out,
                               "__attribute__((weak)) void __cgrade_%s(void) __asm__(\"%s\"); "
                               "void __cgrade_%s(void)",
                               item->name, item->name, item->name);
    }
    item->body = out->len;
    g_string_append_printf(out,
                           "{ void __cgrade_missing(const char *); __cgrade_missing(\"%s\"); "
                           "__builtin_trap(); }",
                           item->name);
}

/* A function is copied with its blemishes, since nothing inside one is mended. */
static void append_kept(GString *out, const SalvagedPiece *item, size_t size) {
    const SalvagedFile *file = item->file;
    const char *text = item->piece->kind == PIECE_FUNCTION ? file->source.content.data : file->text;
    g_string_append_len(out, text + offset_of(file, item->piece->first), (gssize)size);
}

static void append_piece(GString *out, SalvagedPiece *item) {
    const Piece *piece = item->piece;
    const Token *open = piece->open != NULL ? piece->open : piece->last;
    size_t heading = (size_t)(open->text.data - piece->first->text.data);
    item->start = out->len;
    item->body = out->len + heading;
    if (item->fate == FATE_EMPTIED) {
        append_kept(out, item, heading);
        append_stand_in(out, item);
        append_emptied(out, item, open);
    } else if (is_gone(item)) {
        if (item->fate == FATE_REMOVED && item->name != NULL) {
            append_stand_in(out, item);
        }
        append_emptied(out, item, piece->first);
    } else if (item->header != NULL) {
        g_string_append_printf(out, "#include %s", item->header);
        append_emptied(out, item, piece->first);
    } else {
        append_kept(out, item, piece_text(piece).size);
        g_string_append(out,
                        item->fate == FATE_MENDED && piece->kind != PIECE_DIRECTIVE ? ";" : "");
    }
}

void patch_write(Arena *arena, SalvagedFile *file) {
    GString *out = g_string_new(NULL);
    const char *at = file->text;
    EACH_PIECE(file, item) {
        Bytes text = piece_text(item->piece);
        g_string_append_len(out, at, text.data - at);
        append_piece(out, item);
        at = text.data + text.size;
    }
    g_string_append_len(out, at, file->text + file->source.content.size - at);
    EACH_PIECE(file, item) {
        if (item->fate == FATE_MENDED && token_directs(item->piece->first, OPENING_DIRECTIVES)) {
            g_string_append(out, "\n#endif\n");
        }
    }
    file->patched = arena_take(arena, out);
}

size_t patch_offset(const SalvagedFile *file, const Message *message) {
    Bytes line = text_line(file->patched, message->line);
    size_t start = (uintptr_t)line.data - (uintptr_t)file->patched.data;
    if (start > file->patched.size) {
        return file->patched.size;
    }
    return start + (message->column > 0 ? MIN(message->column - 1, line.size) : line.size);
}

SalvagedPiece *patch_piece_at(const SalvagedFile *file, size_t offset) {
    for (size_t i = file->count; i-- > 0;) {
        if (file->pieces[i].start <= offset) {
            return &file->pieces[i];
        }
    }
    return NULL;
}
