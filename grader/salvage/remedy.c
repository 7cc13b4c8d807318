#include "salvage/remedy.h"

#include "advice/braces.h"
#include "salvage/includes.h"
#include "salvage/names.h"
#include "salvage/needs.h"

static bool is_at_directive(const Piece *piece, const Message *error) {
    for (const Token *token = piece->first; token <= piece->last; token++) {
        if (token->kind == TOKEN_DIRECTIVE && token->line == error->line) {
            return true;
        }
    }
    return false;
}

/* The compiler's own words, if they are about this piece, or else `instead`. */
static void report(Salvage *salvage, Blame blame, const Message *error, const char *instead) {
    if (blame.is_inside) {
        Message message = *error;
        message.function = blame.item->name;
        messages_add(salvage->arena, salvage->errors, message);
    } else {
        salvage_report(salvage, blame.item, blame.item->piece->first->line,
                       instead != NULL ? instead : error->text);
    }
}

/* Or else the function's first. What follows it may have fallen out of it, so that counts too. */
static size_t line_of_odd_brace(const SalvagedPiece *function) {
    const SalvagedFile *file = function->file;
    const SalvagedPiece *last = function;
    while (last + 1 < file->pieces + file->count && last[1].piece->kind != PIECE_FUNCTION) {
        last++;
    }
    const Token *odd = braces_odd_one(function->piece->first, last->piece->last);
    return (odd != NULL && odd <= function->piece->last ? odd : function->piece->first)->line;
}

static void report_function(Salvage *salvage, Blame blame, const Message *error) {
    const SalvagedPiece *item = blame.item;
    const Piece *piece = item->piece;
    const Blemish *comment = blemish_in(item, true);
    const Blemish *character = blemish_in(item, false);
    if (comment != NULL && piece->flaw == FLAW_BRACES) {
        salvage_report(salvage, item, comment->line, comment->text);
    } else if (character != NULL && character->line <= error->line) {
        salvage_report(salvage, item, character->line,
                       arena_printf(salvage->arena, "this line has %s, which cannot be seen",
                                    character->text));
    } else if (piece->flaw == FLAW_BRACES &&
               (!blame.is_inside || piece->open == NULL || error->line >= piece->last->line)) {
        salvage_report(salvage, item, line_of_odd_brace(item),
                       "the braces { and } of this function do not pair up");
    } else {
        report(salvage, blame, error,
               blame.kind == BLAME_SUSPECT ? "the brackets of this function do not pair up" : NULL);
    }
}

/* Whether the slip may lie elsewhere: in a prototype that the heading contradicts, or in a comment
 * that has run two functions together. */
static bool may_be_innocent(Blame blame) {
    const SalvagedPiece *item = blame.item;
    for (const SalvagedPiece *other = item->file->pieces;
         blame.kind == BLAME_HEADING && item->name != NULL && other < item; other++) {
        if (other->piece->kind == PIECE_DECLARATION && names_declares(other->piece, item->name)) {
            return true;
        }
    }
    return item->name == NULL || blemish_in(item, true) != NULL;
}

static bool remedy_function(Salvage *salvage, Blame blame, const Message *error) {
    SalvagedPiece *item = blame.item;
    bool drops_directives =
        blame.is_inside && !item->drops_directives && is_at_directive(item->piece, error);
    if (is_gone(item) && !drops_directives) {
        return g_steal_pointer(&item->result) != NULL;
    }
    if (item->fate == FATE_KEPT) {
        report_function(salvage, blame, error);
        item->is_confined = blame.kind == BLAME_BODY;
    }
    if (drops_directives) {
        needs_drop_directives(salvage, item);
    }
    if (item->fate == FATE_KEPT && (blame.kind == BLAME_BODY || blame.kind == BLAME_SUSPECT)) {
        needs_leave_out(salvage, item);
    } else if (item->fate == FATE_KEPT || !drops_directives) {
        item->is_confined = false;
        needs_remove(salvage, item);
    }

    salvage->is_unsure |= may_be_innocent(blame);
    return true;
}

static void remedy_include(Salvage *salvage, Blame blame, const Message *error) {
    SalvagedPiece *item = blame.item;
    const Piece *piece = item->piece;
    bool is_repeat = blame.kind == BLAME_OTHER && !blame.is_inside;
    item->header = item->fate == FATE_KEPT && !is_repeat ? includes_correct(salvage, piece) : NULL;
    item->fate = item->header != NULL ? FATE_MENDED : FATE_REMOVED;
    report(salvage, blame, error, is_repeat ? NULL : "this #include is not written as C needs it");
    salvage_say(salvage, item->file, piece->first->line,
                item->header != NULL
                    ? arena_printf(salvage->arena, "this was read as #include %s.", item->header)
                    : "this #include was dropped.");
}

/* Text that trails after a macro or a declaration is likely the rest of it, as when a macro has
 * lost a backslash. What is left would mean something else. */
static bool continues(const SalvagedPiece *item) {
    if (item == item->file->pieces || item->piece->flaw == FLAW_SEMICOLON) {
        return false;
    }
    const Piece *before = item[-1].piece;
    const Token *first = item->piece->first;
    if (before->kind == PIECE_DECLARATION) {
        return first->line == before->last->line && item->piece->flaw != FLAW_NONE &&
               token_is(item->piece->last, ";");
    }
    size_t last_line = before->first->line;
    for (size_t i = 0; i < before->first->text.size; i++) {
        last_line += before->first->text.data[i] == '\n' ? 1 : 0;
    }
    return token_directs(before->first, "define") && first->line == last_line + 1 &&
           (first->column > before->first->column || last_line > before->first->line);
}

static bool is_marker(const SalvagedPiece *item, const char *marker) {
    return g_str_has_prefix(item->piece->first->text.data, marker);
}

/* A compiler lets the second of two macros win, but neither side of a merge is the answer. */
static void remove_rival_macros(Salvage *salvage, SalvagedPiece *divider) {
    const SalvagedFile *file = divider->file;
    for (SalvagedPiece *item = divider;
         item < file->pieces + file->count && !is_marker(item, ">>>"); item++) {
        Declareds names = names_declared(salvage->arena, item->piece);
        for (SalvagedPiece *rival = divider; names.count > 0 &&
                                             names.items->kind == DECLARES_MACRO &&
                                             rival > file->pieces && !is_marker(rival, "<<<");) {
            rival--;
            if (names_declares(rival->piece, names.items->name) &&
                !bytes_equal(piece_text(rival->piece), piece_text(item->piece))) {
                needs_remove(salvage, rival);
            }
        }
    }
}

static bool is_prose(const SalvagedPiece *item) {
    return item->fate == FATE_KEPT && item->piece->kind == PIECE_STRAY &&
           !includes_is_one(item->piece);
}

/* Drops the stray lines that follow it too. */
static void remedy_stray(Salvage *salvage, SalvagedPiece *first) {
    const SalvagedFile *file = first->file;
    SalvagedPiece *item = first;
    for (; item == first || (item < file->pieces + file->count && is_prose(item)); item++) {
        needs_remove(salvage, item);
        if (is_marker(item, "=======")) {
            remove_rival_macros(salvage, item);
        }
        /* Statements out here may have fallen out of a function. */
        salvage->is_unsure |=
            token_is(item->piece->last, ";") || item->piece->first->line < item->piece->last->line;
    }
    size_t line = first->piece->first->line;
    size_t last = item[-1].piece->last->line;
    salvage_report(salvage, first, line, "this text is outside every function, and is not C");
    salvage_say(salvage, file, line,
                last > line
                    ? arena_printf(salvage->arena, "stray text was dropped, to line %zu.", last)
                    : "stray text was dropped.");
}

static bool is_unended_condition(const SalvagedPiece *item) {
    return token_directs(item->piece->first, OPENING_DIRECTIVES) && needs_endif(item) == NULL;
}

static void remedy_outside(Salvage *salvage, Blame blame, const Message *error) {
    SalvagedPiece *item = blame.item;
    const Piece *piece = item->piece;
    if (item->fate == FATE_KEPT && piece->flaw == FLAW_SEMICOLON) {
        item->fate = FATE_MENDED;
        salvage_report(salvage, item, piece->last->line, "this declaration has no ; at its end");
        salvage_say(salvage, item->file, piece->last->line, "a ; was added.");
    } else if (item->fate == FATE_KEPT && is_unended_condition(item)) {
        item->fate = FATE_MENDED;
        salvage->is_unsure = true;
        report(salvage, blame, error, NULL);
        salvage_say(salvage, item->file, piece->first->line,
                    "this has no #endif, so it holds to the end of the file.");
    } else if (piece->kind == PIECE_STRAY) {
        remedy_stray(salvage, item);
    } else {
        report(salvage, blame, error,
               blame.kind == BLAME_SUSPECT ? "this declaration is not complete" : NULL);
        needs_remove(salvage, item);
        salvage->is_unsure |= token_directs(piece->first, "endif");
        salvage_say(salvage, item->file, piece->first->line,
                    piece->kind == PIECE_DIRECTIVE ? "this line does not compile, and was dropped."
                                                   : "this does not compile, and was dropped.");
    }
    if (is_gone(item) && continues(item)) {
        needs_remove(salvage, item - 1);
    }
}

bool remedy_apply(Salvage *salvage, Blame blame, const Message *error) {
    SalvagedPiece *item = blame.item;
    if (item->piece->kind == PIECE_FUNCTION) {
        return remedy_function(salvage, blame, error);
    }
    if (is_gone(item)) {
        bool had_directives = !item->drops_directives && item->piece->kind != PIECE_DIRECTIVE;
        needs_drop_directives(salvage, item);
        return had_directives;
    }
    if (includes_is_one(item->piece)) {
        remedy_include(salvage, blame, error);
    } else {
        remedy_outside(salvage, blame, error);
    }
    return true;
}
