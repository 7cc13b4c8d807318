#include "salvage/characters.h"

enum { NO_BREAK_SPACE = 0xa0 };

static const struct {
    gunichar code;
    const char *name;
} NAMES[] = {
    {0x00, "a NUL character"},
    {0x1a, "a Ctrl-Z"},
    {NO_BREAK_SPACE, "a no-break space"},
    {0xad, "a soft hyphen"},
    {0x200b, "a zero-width space"},
    {0xfeff, "a byte-order mark"},
};

static const char *name_of(Arena *arena, gunichar code) {
    const char *name = "an invisible character";
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        name = NAMES[i].code == code ? NAMES[i].name : name;
    }
    return arena_printf(arena, "%s (U+%04X)", name, code);
}

static bool is_invisible(gunichar code) {
    if (code < 0x80) {
        return g_ascii_iscntrl(code) && !g_ascii_isspace(code) && code != '\v';
    }
    return g_unichar_isspace(code) || g_unichar_type(code) == G_UNICODE_FORMAT;
}

/* A byte that is not UTF-8 is read as Latin-1. */
static gunichar read_character(const char *at, const char *end, size_t *size) {
    gunichar code = g_utf8_get_char_validated(at, end - at);
    bool is_valid = g_unichar_validate(code);
    *size = is_valid ? (size_t)g_unichar_to_utf8(code, NULL) : 1;
    return is_valid ? code : (unsigned char)*at;
}

static void blank_in(Salvage *salvage, SalvagedFile *file, const Token *token) {
    const char *end = token->text.data + token->text.size;
    size_t size = 0;
    for (const char *at = token->text.data; at < end; at += size) {
        gunichar code = read_character(at, end, &size);
        size_t offset = (size_t)(at - file->text);
        if (!is_invisible(code)) {
            continue;
        }
        memset(file->text + offset, ' ', size);
        /* One of each run on a line is enough to tell of. */
        const Blemish *last = file->blemishes + file->blemish_count - (file->blemish_count > 0);
        if (last == NULL || last->line != token->line || last->offset + size != offset) {
            *ARENA_PUSH(salvage->arena, file->blemishes, file->blemish_count) =
                (Blemish){offset, token->line, name_of(salvage->arena, code), false, true};
        }
    }
}

static bool is_in_function(const SalvagedFile *file, size_t offset) {
    EACH_PIECE(file, item) {
        if (offset < offset_of(file, item->piece->last)) {
            return item->piece->kind == PIECE_FUNCTION &&
                   offset > offset_of(file, item->piece->first);
        }
    }
    return false;
}

bool characters_find(Salvage *salvage, SalvagedFile *file) {
    enum { MOST_BLEMISHES = 5000 }; /* more than that is not a text file */
    size_t first = file->blemish_count;
    Tokens tokens = tokenize_all(salvage->arena, (Bytes){file->text, file->source.content.size});
    for (size_t i = 0; i < tokens.count && file->blemish_count < MOST_BLEMISHES; i++) {
        if (tokens.items[i].kind != TOKEN_STRING && tokens.items[i].kind != TOKEN_CHAR) {
            blank_in(salvage, file, &tokens.items[i]);
        }
    }
    if (file->blemish_count > first) {
        salvage_split(salvage, file);
    }
    size_t said = 0;
    for (size_t i = first; i < file->blemish_count; i++) {
        const Blemish *blemish = &file->blemishes[i];
        if (blemish->line != said && !is_in_function(file, blemish->offset)) {
            said = blemish->line;
            salvage_say(salvage, file, said,
                        arena_printf(salvage->arena, "%s, which cannot be seen, was dropped.",
                                     blemish->text));
        }
    }
    return said > 0;
}
