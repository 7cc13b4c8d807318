#include "salvage/blame.h"

#include "base/text.h"
#include "salvage/names.h"
#include "salvage/patch.h"

static bool pair_up(const Token *first, const Token *last, const char *open, const char *close) {
    int depth = 0;
    for (const Token *token = first; token <= last; token++) {
        if (token->kind == TOKEN_DIRECTIVE) {
            return true; /* each branch of an #if may open the same one */
        }
        depth += (int)token_in(token, open) - (int)token_in(token, close);
    }
    return depth == 0;
}

/* An open bracket can carry the compiler, or a macro's arguments, to the end of the file. */
static bool is_open_ended(const Piece *piece) {
    return piece->flaw == FLAW_BRACES ||
           (piece->kind != PIECE_DIRECTIVE && !pair_up(piece->first, piece->last, "(", ")"));
}

static bool is_suspect(const SalvagedPiece *item) {
    return item->fate == FATE_KEPT &&
           (item->piece->flaw != FLAW_NONE || is_open_ended(item->piece));
}

Blame blame_place(const Salvage *salvage, const Message *error) {
    EACH_FILE(salvage, file) {
        if (g_strcmp0(file->source.name, error->file) != 0) {
            continue;
        }
        size_t offset = patch_offset(file, error);
        SalvagedPiece *item = patch_piece_at(file, offset);
        if (item == NULL) {
            break;
        }
        BlameKind kind = offset >= item->body ? BLAME_BODY : BLAME_HEADING;
        kind = item->piece->kind == PIECE_FUNCTION ? kind : BLAME_OTHER;
        return (Blame){item, is_suspect(item) ? BLAME_SUSPECT : kind,
                       error->line <= item->piece->last->line};
    }
    return (Blame){.kind = BLAME_OTHER};
}

/* Stray text, or a declaration with no end, trips the compiler before the next body. */
static bool reaches(const SalvagedPiece *suspect, Blame place) {
    if (place.item == NULL || place.item->file != suspect->file) {
        return place.item == NULL || (is_header(suspect->file->source.name) &&
                                      (place.kind != BLAME_BODY || is_open_ended(suspect->piece)));
    }
    if (suspect >= place.item || is_open_ended(suspect->piece)) {
        return suspect <= place.item;
    }
    for (const SalvagedPiece *item = suspect; item < place.item; item++) {
        if (item->piece->kind == PIECE_FUNCTION) {
            return false;
        }
    }
    return place.kind != BLAME_BODY || suspect->piece->flaw == FLAW_SEMICOLON;
}

static SalvagedPiece *first_declaring(const Salvage *salvage, const char *name) {
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, item) {
            if (!is_gone(item) && names_declares(item->piece, name)) {
                return item;
            }
        }
    }
    return NULL;
}

static SalvagedPiece *repeated_include(const Salvage *salvage, const char *header) {
    EACH_FILE(salvage, file) {
        size_t count = 0;
        EACH_PIECE(file, item) {
            Bytes text = item->header != NULL ? bytes_of(item->header) : piece_text(item->piece);
            if (!is_gone(item) &&
                (item->header != NULL || token_directs(item->piece->first, "include")) &&
                memmem(text.data, text.size, header, strlen(header)) != NULL && ++count == 2) {
                return item;
            }
        }
    }
    return NULL;
}

/* The assignment's header is right, so an error in it comes from a name that the student gave
 * another meaning before including it, or from including it twice. */
static SalvagedPiece *clash_with_header(const Salvage *salvage, const Message *error) {
    const File *header = error->file != NULL ? files_find(salvage->provided, error->file) : NULL;
    if (header == NULL) {
        return NULL;
    }
    SalvagedPiece *item = repeated_include(salvage, header->name);
    Tokens tokens = tokenize_all(salvage->arena, text_line(header->content, error->line));
    for (size_t pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < tokens.count && item == NULL; i++) {
            /* The word at which the compiler points is the likeliest. */
            if (pass > 0 || tokens.items[i].column == error->column) {
                item = first_declaring(salvage,
                                       arena_bytes(salvage->arena, tokens.items[i].text).data);
            }
        }
    }
    return item;
}

/* A statement such as `helper(x);` outside a function passes for a declaration, which the real
 * helper then seems to contradict. */
static SalvagedPiece *false_declaration(const SalvagedPiece *function) {
    for (SalvagedPiece *item = function->file->pieces; function->name != NULL && item < function;
         item++) {
        if (!is_gone(item) && item->piece->kind == PIECE_DECLARATION &&
            token_is(item->piece->first, function->name)) {
            return item;
        }
    }
    return NULL;
}

Blame blame_cause(const Salvage *salvage, const Message *error) {
    Blame place = blame_place(salvage, error);
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, item) {
            if (is_suspect(item) && reaches(item, place)) {
                return (Blame){item, BLAME_SUSPECT, item == place.item && place.is_inside};
            }
        }
    }
    SalvagedPiece *cause = place.item == NULL            ? clash_with_header(salvage, error)
                           : place.kind == BLAME_HEADING ? false_declaration(place.item)
                                                         : NULL;
    return cause != NULL ? (Blame){cause, .kind = BLAME_OTHER} : place;
}

bool blame_has_odd_macro(const Salvage *salvage) {
    EACH_FILE(salvage, file) {
        for (const Token *token = file->grammar->first; token < file->grammar->end; token++) {
            Tokens inner = token_directs(token, "define")
                               ? tokenize_all(salvage->arena, token->text)
                               : (Tokens){0};
            if (inner.count > 0 &&
                !pair_up(inner.items, inner.items + inner.count - 1, "( [ {", ") ] }")) {
                return true;
            }
        }
    }
    return false;
}
