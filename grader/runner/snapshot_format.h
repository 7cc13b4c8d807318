/* What an inspected job copies out of its process at a fault, so that cgrade can show variables: a
 * SnapshotHeader, and then any number of pieces of memory. Each is a PieceHeader and its bytes. */
#pragma once

#include <stdint.h>

enum { SNAPSHOT_FRAMES = 12, SNAPSHOT_REGISTERS = 32 };

/* One call in the image. */
typedef struct {
    uint64_t code;          /* the instruction that it is at, as an offset into the image */
    uint64_t frame_address; /* DWARF's canonical frame address (CFA) */
    uint64_t registers[SNAPSHOT_REGISTERS]; /* by DWARF's numbers; 0 unless a call preserves it */
} SavedFrame;

typedef struct {
    uint64_t image_start;
    uint64_t frame_count;
    SavedFrame frames[SNAPSHOT_FRAMES]; /* innermost first */
} SnapshotHeader;

typedef struct {
    uint64_t address, size;
    uint64_t is_block; /* it is a whole block of the heap */
} PieceHeader;
