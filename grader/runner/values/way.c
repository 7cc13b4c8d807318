#include "runner/values/way.h"

#include "runner/scratch.h"

#include <stdio.h>
#include <string.h>

enum { PIECE_ROOM = 64, MOST_SPELT = 3, MOST_STARS = 4 };

const WayStep *way_keep(const WayStep *way) {
    if (way == NULL || way->is_kept) {
        return way;
    }
    WayStep *kept = scratch_alloc(sizeof *kept);
    *kept = (WayStep){way_keep(way->outer), way->field, way->index, way->is_through_pointer, true};
    return kept;
}

/* Spells the last step, or the two that make an arrow. Returns the way before that. */
static const WayStep *spell_piece(const WayStep *way, char *piece) {
    if (way->field == NULL) {
        snprintf(piece, PIECE_ROOM, way->is_through_pointer ? ")" : "[%zu]", way->index);
        return way->outer;
    }
    bool is_arrow = way->outer != NULL && way->outer->is_through_pointer;
    snprintf(piece, PIECE_ROOM, "%s%s", is_arrow ? "->" : ".", way->field);
    return is_arrow ? way->outer->outer : way->outer;
}

/* The same, but a field that is followed many times in a row is spelt once. */
static const WayStep *spell_run(const WayStep *way, char *piece) {
    const WayStep *before = spell_piece(way, piece);
    const WayStep *before_all = before;
    size_t count = 1;
    for (char other[PIECE_ROOM]; before_all != NULL && way->field != NULL; count++) {
        const WayStep *next = spell_piece(before_all, other);
        if (strcmp(piece, other) != 0) {
            break;
        }
        before_all = next;
    }
    if (count > MOST_SPELT) {
        snprintf(piece + strlen(piece), PIECE_ROOM - strlen(piece), " (%zu times) ", count);
    }
    return count > MOST_SPELT ? before_all : before;
}

static void prepend(char *text, const char *piece) {
    memmove(text + strlen(piece), text, strlen(text) + 1);
    memcpy(text, piece, strlen(piece)); // NOLINT(bugprone-not-null-terminated-result)
}

void way_spell(const WayStep *way, char *text, size_t size) {
    size_t stars = 0;
    *text = '\0';
    while (way != NULL && strlen(text) + 2 * (size_t)PIECE_ROOM < size && stars < MOST_STARS) {
        char piece[PIECE_ROOM];
        stars += way->is_through_pointer;
        way = spell_run(way, piece);
        prepend(text, piece);
    }
    prepend(text, way != NULL ? "@..." : *text != '\0' ? "@" : "");
    while (stars-- > 0) {
        prepend(text, "(*");
    }
}
