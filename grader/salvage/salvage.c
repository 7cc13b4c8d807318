/* The sources are split into pieces by their text alone (source/pieces.h), but nothing is touched
 * until a compiler objects. blame.c turns an error into a piece, remedy.c decides that piece's
 * fate, needs.c takes out whatever depended on it, and patch.c writes the text for the next round.
 *
 * Only the places of errors are used, never their words, so that compilers agree on the outcome. */
#include "salvage/salvage.h"

#include "salvage/characters.h"
#include "salvage/comments.h"
#include "salvage/needs.h"
#include "salvage/patch.h"
#include "salvage/remedy.h"

Salvage *salvage_new(Arena *arena, const Files *sources, const Files *provided,
                     const char *const *graded, Messages *errors) {
    Salvage *salvage = ARENA_NEW(arena, Salvage, 1);
    *salvage = (Salvage){arena, sources, provided, graded, .errors = errors};
    return salvage;
}

static void leave_out_commented(Salvage *salvage, SalvagedFile *file) {
    EACH_PIECE(file, item) {
        const Blemish *comment = blemish_in(item, true);
        if (item->piece->kind == PIECE_FUNCTION && comment != NULL && comment->is_blanked) {
            salvage_report(salvage, item, comment->line, comment->text);
            needs_leave_out(salvage, item);
        }
    }
}

/* Blemishes change how a file splits into pieces, so they are all found before any fate is set. */
static bool find_characters(Salvage *salvage) {
    bool has_changed = false;
    EACH_FILE(salvage, file) {
        has_changed |= !salvage->has_seen_characters && characters_find(salvage, file);
    }
    salvage->has_seen_characters = true;
    return has_changed;
}

bool salvage_end_comments(Salvage *salvage, bool has_built, bool may_change) {
    bool has_changed = false;
    for (size_t i = 0; i < salvage->sources->count && !salvage->has_seen_comments; i++) {
        if (comments_may_be_open(salvage->sources->items[i].content)) {
            salvage_read(salvage);
            has_changed |= comments_end(salvage, &salvage->files[i], has_built, may_change);
        }
    }
    salvage->has_seen_comments = true;
    if (has_changed) {
        find_characters(salvage);
        EACH_FILE(salvage, file) {
            leave_out_commented(salvage, file);
        }
    }
    return has_changed;
}

/* A compiler that has lost its way complains of the end of the file. */
static bool is_at_end(Blame blame, const Message *error) {
    const Piece *piece = blame.item->piece;
    return piece->last + 1 == blame.item->file->grammar->end && error->line >= piece->last->line;
}

/* An error may merely follow from an earlier one, so at first only those in pieces that look wrong
 * anyway are believed. A file with many errors cannot have a round for each. There we rely on the
 * compiler finding its feet after a function whose brackets pair up, which it nearly always does.
 */
static void follow_up(Salvage *salvage, const Messages *errors, Blame first, bool have_compiled) {
    enum { CAREFUL_ROUNDS = 8 };
    g_autoptr(GHashTable) handled = g_hash_table_new(NULL, NULL);
    g_hash_table_add(handled, first.item);
    bool is_sound = ++salvage->rounds > CAREFUL_ROUNDS && first.kind <= BLAME_HEADING &&
                    !blame_has_odd_macro(salvage);
    for (size_t i = 1; i < errors->count; i++) {
        const Message *error = &errors->items[i];
        Blame blame = blame_place(salvage, error);
        if (blame.item == NULL || !g_hash_table_add(handled, blame.item)) {
            continue;
        }
        is_sound = is_sound && blame.kind == first.kind && !is_at_end(blame, error) &&
                   blame_cause(salvage, error).item == blame.item;
        if (!is_left_out(blame.item) && blame.is_inside &&
            (have_compiled || is_sound || blame.kind == BLAME_SUSPECT)) {
            remedy_apply(salvage, blame, error);
        }
    }
}

bool salvage_errors(Salvage *salvage, const Messages *errors, bool have_compiled) {
    salvage_read(salvage);
    if (find_characters(salvage)) {
        return true;
    }
    Blame first = (have_compiled ? blame_place : blame_cause)(salvage, errors->items);
    if (first.item == NULL || !remedy_apply(salvage, first, errors->items)) {
        return false;
    }
    follow_up(salvage, errors, first, have_compiled);
    return true;
}

bool salvage_may_be_clash(Salvage *salvage, const Message *error) {
    salvage_read(salvage);
    Blame blame = blame_cause(salvage, error);
    const SalvagedPiece *item = blame.item;
    return item == NULL || (item->piece->kind == PIECE_DECLARATION && blame.kind == BLAME_OTHER) ||
           (blame.kind == BLAME_HEADING && item->name != NULL &&
            !g_strv_contains(salvage->graded, item->name));
}

bool salvage_covers(const Salvage *salvage, const Message *warning) {
    const SalvagedPiece *place = blame_place(salvage, warning).item;
    if (place != NULL && place->fate != FATE_KEPT) {
        return true;
    }
    /* Calls of a function that has lost its heading draw warnings that name it. */
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, item) {
            if (is_gone(item) && item->name != NULL) {
                g_autofree char *quoted = g_strdup_printf("'%s'", item->name);
                if (strstr(warning->text, quoted) != NULL) {
                    return true;
                }
            }
        }
    }
    return false;
}

Files salvage_sources(Salvage *salvage) {
    Files all = {0};
    salvage_read(salvage);
    EACH_FILE(salvage, file) {
        patch_write(salvage->arena, file);
        files_add(salvage->arena, &all, file->source.name, file->patched);
    }
    return all;
}
