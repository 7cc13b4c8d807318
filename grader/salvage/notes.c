/* Tells what salvage did, and asks for a person where one slip may have cost more than its own
 * function. Nobody can count the slips in a file, so that is wherever two losses could be related.
 */
#include "salvage/names.h"
#include "salvage/salvage.h"
#include "salvage/state.h"

enum { MOST_NOTES = 8, MOST_NAMES = 12 };

/* A quote that is not closed takes in the rest of its line, names included. */
static bool may_hide_name(const Token *token) {
    return (token->kind == TOKEN_STRING || token->kind == TOKEN_CHAR) &&
           token->text.data[token->text.size - 1] != *token->text.data;
}

static bool has_word(const Piece *piece) {
    for (const Token *token = piece->first; token <= piece->last; token++) {
        if (token->kind == TOKEN_DIRECTIVE || may_hide_name(token) ||
            (grammar_is_name(token) && token->text.size > 1)) {
            return true;
        }
    }
    return false;
}

/* Whether the function could have been lost because `other` was. */
static bool may_follow_from(const SalvagedPiece *function, const SalvagedPiece *other) {
    if (other->piece->kind != PIECE_FUNCTION) {
        bool is_adjacent = other + 1 == function || other == function + 1;
        return has_word(other->piece) || (is_adjacent && !function->is_confined);
    }
    if (g_strcmp0(function->name, other->name) == 0) {
        return function->piece->flaw != FLAW_NONE || other->piece->flaw != FLAW_NONE;
    }
    return !other->is_confined || names_mentions(function->piece, other->name);
}

static bool may_have_spread(const GPtrArray *lost) {
    for (guint f = 0; f < lost->len; f++) {
        const SalvagedPiece *function = lost->pdata[f];
        for (guint o = 0; function->piece->kind == PIECE_FUNCTION && o < lost->len; o++) {
            if (o != f && may_follow_from(function, lost->pdata[o])) {
                return true;
            }
        }
    }
    return false;
}

static const char *list_functions(Arena *arena, const GPtrArray *lost) {
    GString *list = g_string_new(NULL);
    size_t count = 0;
    for (guint i = 0; i < lost->len; i++) {
        const SalvagedPiece *item = lost->pdata[i];
        if (item->piece->kind == PIECE_FUNCTION && count++ < MOST_NAMES) {
            g_string_append_printf(list, "%s%s (%s:%zu)", count > 1 ? ", " : "",
                                   item->name != NULL ? item->name : "a function with no name",
                                   item->file->source.name, item->piece->first->line);
        }
    }
    if (count > MOST_NAMES) {
        g_string_append_printf(list, " and %zu more", count - MOST_NAMES);
    }
    return arena_take(arena, list).data;
}

static void add(Arena *arena, SalvageNotes *notes, const char *text, bool needs_human) {
    *ARENA_PUSH(arena, notes->items, notes->count) = (SalvageNote){text, needs_human};
}

SalvageNotes salvage_notes(const Salvage *salvage) {
    Arena *arena = salvage->arena;
    SalvageNotes notes = {0};
    for (size_t i = 0; i < MIN(salvage->notes.count, MOST_NOTES); i++) {
        add(arena, &notes, salvage->notes.items[i].text, false);
    }
    if (salvage->notes.count > MOST_NOTES) {
        add(arena, &notes,
            arena_printf(arena, "There were %zu more such changes.",
                         salvage->notes.count - MOST_NOTES),
            false);
    }
    g_autoptr(GPtrArray) lost = g_ptr_array_new();
    bool has_function = false;
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, item) {
            has_function |= item->piece->kind == PIECE_FUNCTION && !is_left_out(item);
            if (is_left_out(item)) {
                g_ptr_array_add(lost, item);
            }
        }
    }
    const char *functions = list_functions(arena, lost);
    if (*functions != '\0') {
        add(arena, &notes, arena_printf(arena, "Left out: %s.", functions), false);
    }
    if (lost->len > 0 && !has_function) {
        add(arena, &notes, "No function could be built.", true);
    } else if (salvage->is_unsure || may_have_spread(lost)) {
        add(arena, &notes,
            "What was left out to make the code compile may have cost more than the functions "
            "that have mistakes.",
            true);
    }
    return notes;
}
