#include "source/outline.h"

#include "source/pieces.h"

Outline outline_read(Arena *arena, Bytes source) {
    Pieces pieces = pieces_read(arena, source, NULL);
    const Grammar *grammar = pieces.grammar;
    Outline outline = {
        .tokens = {(Token *)grammar->first, (size_t)(grammar->end - grammar->first)}};
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        if (piece->name != NULL && piece->open != NULL) {
            *ARENA_PUSH(arena, outline.items, outline.count) = (Definition){
                arena_bytes(arena, piece->name->text).data, piece->first, piece->open, piece->last};
        }
    }
    return outline;
}

static bool is_before(size_t line, size_t column, const Token *token) {
    return line < token->line || (line == token->line && column > 0 && column < token->column);
}

const Definition *outline_find(const Outline *outline, size_t line, size_t column) {
    for (size_t i = outline->count; i-- > 0;) {
        const Definition *definition = &outline->items[i];
        if (!is_before(line, column, definition->first)) {
            return line <= definition->last->line ? definition : NULL;
        }
    }
    return NULL;
}
