#include "inspect/snapshot.h"

static bool take(Bytes *bytes, uint64_t size, Bytes *taken) {
    if (size > bytes->size) {
        return false;
    }
    *taken = (Bytes){bytes->data, size};
    *bytes = (Bytes){bytes->data + size, bytes->size - size};
    return true;
}

JobSnapshot snapshot_read(Arena *arena, Bytes bytes) {
    JobSnapshot snapshot = {0};
    Bytes taken;
    if (!take(&bytes, sizeof snapshot.header, &taken)) {
        return snapshot;
    }
    memcpy(&snapshot.header, taken.data, taken.size);
    snapshot.header.frame_count = MIN(snapshot.header.frame_count, SNAPSHOT_FRAMES);
    for (PieceHeader piece; take(&bytes, sizeof piece, &taken);) {
        memcpy(&piece, taken.data, taken.size);
        if (!take(&bytes, piece.size, &taken)) {
            break;
        }
        *ARENA_PUSH(arena, snapshot.pieces, snapshot.piece_count) =
            (MemoryPiece){piece.address, taken, piece.is_block != 0};
    }
    return snapshot;
}

const MemoryPiece *snapshot_piece(const JobSnapshot *snapshot, uint64_t address, uint64_t size) {
    for (size_t i = 0; i < snapshot->piece_count; i++) {
        const MemoryPiece *piece = &snapshot->pieces[i];
        if (size <= piece->bytes.size && address - piece->address <= piece->bytes.size - size) {
            return piece;
        }
    }
    return NULL;
}

bool snapshot_copy(const JobSnapshot *snapshot, uint64_t address, void *to, size_t size) {
    const MemoryPiece *piece = snapshot_piece(snapshot, address, size);
    if (piece != NULL) {
        memcpy(to, piece->bytes.data + (address - piece->address), size);
    }
    return piece != NULL;
}
