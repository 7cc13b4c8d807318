#include "salvage/needs.h"

#include "salvage/names.h"

/* Macros that use macros form a chain, and one this long is not a student's. */
enum { LONGEST_CHAIN = 50 };

static void remove_piece(Salvage *salvage, SalvagedPiece *item, size_t chain);

void needs_leave_out(Salvage *salvage, SalvagedPiece *item) {
    const Piece *piece = item->piece;
    if (item->name != NULL && piece->open != NULL &&
        grammar_heading(item->file->grammar, piece->first) == piece->open) {
        item->fate = FATE_EMPTIED;
    } else {
        remove_piece(salvage, item, 0);
    }
}

SalvagedPiece *needs_endif(const SalvagedPiece *directive) {
    const SalvagedFile *file = directive->file;
    size_t depth = 0;
    for (size_t i = (size_t)(directive - file->pieces) + 1; i < file->count; i++) {
        const Token *token = file->pieces[i].piece->first;
        if (token_directs(token, "endif") && depth-- == 0) {
            return &file->pieces[i];
        }
        depth += token_directs(token, OPENING_DIRECTIVES) ? 1 : 0;
    }
    return NULL;
}

static void lose(Salvage *salvage, SalvagedPiece *user, const char *why, size_t chain) {
    if (user->piece->kind != PIECE_FUNCTION) {
        remove_piece(salvage, user, chain + 1);
    } else if (!is_left_out(user)) {
        salvage_report(
            salvage, user, user->piece->first->line,
            arena_printf(salvage->arena, "%s %s", user->name != NULL ? user->name : "this", why));
        needs_leave_out(salvage, user);
    }
}

/* Without its condition, there is no telling which branch was meant. */
static void remove_branches(Salvage *salvage, SalvagedPiece *directive, size_t chain) {
    SalvagedPiece *endif = needs_endif(directive);
    const char *why = arena_printf(salvage->arena, "depends on the condition at line %zu, %s",
                                   directive->piece->first->line, "which does not compile");
    salvage->is_unsure = true;
    for (SalvagedPiece *inner = directive + 1; endif != NULL && inner < endif; inner++) {
        lose(salvage, inner, why, chain);
        if (inner->piece->kind == PIECE_FUNCTION && !is_gone(inner)) {
            remove_piece(salvage, inner, chain + 1);
        }
    }
    if (endif != NULL && token_directs(directive->piece->first, OPENING_DIRECTIVES)) {
        endif->fate = FATE_REMOVED;
    }
}

static bool can_see(const SalvagedFile *file, const SalvagedPiece *item) {
    return file == item->file || is_header(item->file->source.name);
}

static bool have_same_tokens(const Piece *a, const Piece *b) {
    bool same = a->last - a->first == b->last - b->first;
    for (ptrdiff_t i = 0; same && i <= a->last - a->first; i++) {
        same = bytes_equal(a->first[i].text, b->first[i].text);
    }
    return same;
}

/* Nothing is lost with a declaration that repeats another word for word. */
static bool is_repeat(const Salvage *salvage, const SalvagedPiece *item) {
    EACH_PIECE(item->file, other) {
        if (!is_gone(other) && have_same_tokens(other->piece, item->piece)) {
            return true;
        }
    }
    g_autoptr(Arena) arena = arena_new();
    for (size_t i = 0; i < salvage->provided->count; i++) {
        const File *file = &salvage->provided->items[i];
        Pieces pieces =
            is_header(file->name) ? pieces_read(arena, file->content, NULL) : (Pieces){0};
        for (size_t p = 0; p < pieces.count; p++) {
            if (have_same_tokens(&pieces.items[p], item->piece)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_defined(const Salvage *salvage, const char *name) {
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, other) {
            if (g_strcmp0(other->name, name) == 0) {
                return true;
            }
        }
    }
    return false;
}

static bool needs(const SalvagedPiece *user, Declared lost) {
    const Piece *piece = user->piece;
    if (lost.kind == DECLARES_MACRO || piece->kind == PIECE_DIRECTIVE) {
        return !token_directs(piece->first, "include") && names_mentions(piece, lost.name) &&
               (lost.kind == DECLARES_MACRO || token_directs(piece->first, "define"));
    }
    return names_uses(user->file->grammar, piece, lost.name) ||
           (lost.kind == DECLARES_OTHER && names_declares(piece, lost.name));
}

/* A prototype is needed only by what comes before the function's next declaration, and not at all
 * if the library's headers or the assignment's have one. */
static void remove_users(Salvage *salvage, const SalvagedPiece *item, Declared lost, size_t chain) {
    bool is_prototype = lost.kind == DECLARES_PROTOTYPE;
    if (lost.kind != DECLARES_MACRO && (g_strv_contains(salvage->graded, lost.name) ||
                                        is_defined(salvage, lost.name) != is_prototype)) {
        return;
    }
    const char *why = arena_printf(salvage->arena, "needs '%s', which was lost with %s:%zu",
                                   lost.name, item->file->source.name, item->piece->first->line);
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, user) {
            if (!can_see(file, item) ||
                (is_prototype && !is_gone(user) && names_declares(user->piece, lost.name))) {
                break;
            }
            bool is_earlier = file == item->file && user < item;
            if (!is_gone(user) && !(is_earlier && lost.kind == DECLARES_MACRO) &&
                !(is_prototype && user->piece->kind == PIECE_DIRECTIVE) && needs(user, lost)) {
                lose(salvage, user, why, chain);
            }
        }
    }
}

static void remove_names(Salvage *salvage, const SalvagedPiece *item, const Piece *piece,
                         size_t chain) {
    Declareds lost = names_declared(salvage->arena, piece);
    for (size_t i = 0; i < lost.count && chain < LONGEST_CHAIN; i++) {
        remove_users(salvage, item, lost.items[i], chain);
    }
}

/* Callers that use a removed helper's result compile only if they know its type. Reading that from
 * a damaged heading can earn no mark, since the call never returns. */
static const char *result_of(const Salvage *salvage, const SalvagedPiece *function) {
    if (function->name == NULL || g_strv_contains(salvage->graded, function->name)) {
        return NULL;
    }
    const char *type = NULL;
    for (const Token *token = function->piece->first; token < function->piece->name; token++) {
        const char *word = arena_bytes(salvage->arena, token->text).data;
        if (token_is(token, "*") && type != NULL) {
            type = arena_printf(salvage->arena, "%s*", type);
        } else if (token > function->piece->first && token_in(token - 1, "struct enum union")) {
            type = arena_printf(salvage->arena, "%s %s", type, word);
        } else if (grammar_is_type(function->file->grammar, token) &&
                   !grammar_is_qualifier(token)) {
            type = word;
        }
    }
    for (const SalvagedPiece *other = function->file->pieces; other < function; other++) {
        type = !is_gone(other) && names_declares(other->piece, function->name) ? NULL : type;
    }
    return type;
}

static void remove_piece(Salvage *salvage, SalvagedPiece *item, size_t chain) {
    if (is_gone(item)) {
        return;
    }
    item->fate = FATE_REMOVED;
    item->header = NULL;
    if (item->piece->kind == PIECE_FUNCTION) {
        /* Of a function that is defined twice, neither version is the answer. */
        EACH_PIECE(item->file, other) {
            if (other != item && item->name != NULL && g_strcmp0(other->name, item->name) == 0) {
                other->fate = FATE_TWIN;
            }
        }
        item->result = result_of(salvage, item);
    } else if (token_directs(item->piece->first, OPENING_DIRECTIVES " " BRANCH_DIRECTIVES)) {
        remove_branches(salvage, item, MIN(chain, LONGEST_CHAIN));
    } else if (item->piece->kind != PIECE_DECLARATION || !is_repeat(salvage, item)) {
        remove_names(salvage, item, item->piece, chain);
    }
}

void needs_remove(Salvage *salvage, SalvagedPiece *item) {
    remove_piece(salvage, item, 0);
}

void needs_drop_directives(Salvage *salvage, SalvagedPiece *item) {
    item->drops_directives = true;
    for (const Token *token = item->piece->first; token <= item->piece->last; token++) {
        if (token->kind == TOKEN_DIRECTIVE) {
            remove_names(salvage, item, &(Piece){PIECE_DIRECTIVE, FLAW_NONE, token, .last = token},
                         0);
        }
    }
}
