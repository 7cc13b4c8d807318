/* A job's snapshot, as memory that can be read. Nothing in it is trusted. */
#pragma once

#include "base/arena.h"
#include "runner/snapshot_format.h"

typedef struct {
    uint64_t address;
    Bytes bytes;
    bool is_block;
} MemoryPiece;

typedef struct {
    SnapshotHeader header; /* its count is in range */
    MemoryPiece *pieces;
    size_t piece_count;
} JobSnapshot;

/* It points into `bytes`. What is cut short is left out. */
JobSnapshot snapshot_read(Arena *arena, Bytes bytes);

/* The piece that has all of these bytes, or NULL. */
const MemoryPiece *snapshot_piece(const JobSnapshot *snapshot, uint64_t address, uint64_t size);

/* False if they are not in the snapshot. */
bool snapshot_copy(const JobSnapshot *snapshot, uint64_t address, void *to, size_t size);
