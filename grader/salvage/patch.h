/* Writes a source as its pieces' fates leave it, and finds the way back from that text. */
#pragma once

#include "salvage/state.h"

/* Sets `patched`, and where each piece is in it. */
void patch_write(Arena *arena, SalvagedFile *file);

/* The offset in `patched` at which a message points. Without a column, that is its line's end. */
size_t patch_offset(const SalvagedFile *file, const Message *message);

/* The last piece that starts at or before that offset, or NULL. */
SalvagedPiece *patch_piece_at(const SalvagedFile *file, size_t offset);
