#include "salvage/state.h"

void salvage_split(Salvage *salvage, SalvagedFile *file) {
    Arena *arena = salvage->arena;
    Pieces pieces =
        pieces_read(arena, (Bytes){file->text, file->source.content.size}, salvage->graded);
    file->grammar = pieces.grammar;
    file->count = pieces.count;
    file->pieces = ARENA_NEW(arena, SalvagedPiece, pieces.count);
    for (size_t i = 0; i < pieces.count; i++) {
        const Piece *piece = &pieces.items[i];
        file->pieces[i] = (SalvagedPiece){
            piece, file, piece->name != NULL ? arena_bytes(arena, piece->name->text).data : NULL,
            .start = offset_of(file, piece->first),
            .body = offset_of(file, piece->open != NULL ? piece->open : piece->last)};
    }
}

void salvage_read(Salvage *salvage) {
    if (salvage->files != NULL) {
        return;
    }
    salvage->files = ARENA_NEW(salvage->arena, SalvagedFile, salvage->sources->count);
    EACH_FILE(salvage, file) {
        file->source = salvage->sources->items[file - salvage->files];
        file->text = (char *)arena_bytes(salvage->arena, file->source.content).data;
        /* Compilers count a carriage return on its own as the end of a line. */
        for (size_t i = 0; i < file->source.content.size; i++) {
            if (file->text[i] == '\r' && file->text[i + 1] != '\n') {
                file->text[i] = '\n';
            }
        }
        file->source.content =
            arena_bytes(salvage->arena, (Bytes){file->text, file->source.content.size});
        file->patched = file->source.content;
        salvage_split(salvage, file);
    }
}

const Blemish *blemish_in(const SalvagedPiece *item, bool is_comment) {
    const SalvagedFile *file = item->file;
    /* A comment that hides a function's last brace lies after what is left of the function. */
    const Token *end = item->piece->last + (is_comment && item->piece->flaw == FLAW_BRACES ? 1 : 0);
    for (size_t i = 0; i < file->blemish_count; i++) {
        const Blemish *blemish = &file->blemishes[i];
        if (blemish->is_comment == is_comment &&
            blemish->offset > offset_of(file, item->piece->first) &&
            blemish->offset < offset_of(file, end)) {
            return blemish;
        }
    }
    return NULL;
}

void salvage_say(Salvage *salvage, const SalvagedFile *file, size_t line, const char *text) {
    *ARENA_PUSH(salvage->arena, salvage->notes.items, salvage->notes.count) = (SalvageNote){
        arena_printf(salvage->arena, "%s:%zu: %s", file->source.name, line, text), false};
}

void salvage_report(Salvage *salvage, const SalvagedPiece *item, size_t line, const char *text) {
    messages_add(salvage->arena, salvage->errors,
                 (Message){true, item->file->source.name, line, 0, text, item->name});
}
