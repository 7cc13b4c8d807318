#include "runner/snapshot.h"

#include "runner/heap.h"
#include "runner/job.h"
#include "runner/snapshot_format.h"

#include <link.h>

/* Of a longer stretch of memory, only this much at each end is copied. */
enum { PIECE_END = 256 << 10, MOST_BLOCKS = 4096 };

/* The unwinder knows only the registers that calls preserve, and crashes if asked for another. */
#if defined(__x86_64__)
static const uint32_t PRESERVED = 1U << 3 | 1U << 6 | 0xfU << 12;
enum { STACK_POINTER = 7 };
#elif defined(__aarch64__)
static const uint32_t PRESERVED = 0x7ffU << 19;
enum { STACK_POINTER = 31 };
#else
static const uint32_t PRESERVED = 0;
enum { STACK_POINTER = 0 };
#endif

static SnapshotHeader *header(void) {
    return (SnapshotHeader *)((char *)job.state + SNAPSHOT_START);
}

void snapshot_add_frame(struct _Unwind_Context *context, uintptr_t code) {
    static SavedFrame *callee;
    /* The unwinder's CFA is that of the function which this frame called. */
    uintptr_t stack_pointer = _Unwind_GetCFA(context);
    if (callee != NULL) {
        callee->frame_address = stack_pointer;
        callee = NULL;
    }
    if (code == 0 || header()->frame_count >= SNAPSHOT_FRAMES) {
        return;
    }
    callee = &header()->frames[header()->frame_count++];
    callee->code = code;
    for (int i = 0; i < SNAPSHOT_REGISTERS; i++) {
        callee->registers[i] = (PRESERVED >> i & 1) != 0 ? _Unwind_GetGR(context, i) : 0;
    }
    callee->registers[STACK_POINTER] = stack_pointer;
}

/* Not memcpy(), which ASan would stop at the gaps that it keeps between variables. */
static void copy_bytes(char *to, const volatile char *from, size_t size) {
    for (size_t i = 0; i < size; i++) {
        to[i] = from[i];
    }
}

static void copy_piece(PieceHeader piece) {
    uint64_t *used = &job.state->snapshot_size;
    if (*used + sizeof piece + piece.size <= SNAPSHOT_ROOM) {
        char *to = (char *)header() + *used;
        copy_bytes(to, (const char *)&piece, sizeof piece);
        copy_bytes(to + sizeof piece, (const char *)piece.address, piece.size);
        *used += sizeof piece + piece.size;
    }
}

static void copy_stretch(uintptr_t start, uintptr_t size, bool is_block) {
    if (size <= 2 * PIECE_END) {
        copy_piece((PieceHeader){start, size, is_block});
    } else {
        copy_piece((PieceHeader){start, PIECE_END, false});
        copy_piece((PieceHeader){start + size - PIECE_END, PIECE_END, false});
    }
}

static int copy_image(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size;
    (void)unused;
    for (size_t i = 0; i < object->dlpi_phnum && is_image(object); i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        header()->image_start = object->dlpi_addr;
        if (segment->p_type == PT_LOAD) {
            copy_stretch(object->dlpi_addr + segment->p_vaddr, segment->p_memsz, false);
        }
    }
    return 0;
}

void snapshot_add_memory(void) {
    enum { RED_ZONE = 128, STACK_ARGUMENTS = 128 };
    job.state->snapshot_size = sizeof(SnapshotHeader);
    dl_iterate_phdr(copy_image, NULL);
    /* When the stack has overflowed, the innermost frame reaches past its end. */
    for (size_t i = job.state->fault.kind == FAULT_STACK; i < header()->frame_count; i++) {
        const SavedFrame *frame = &header()->frames[i];
        uintptr_t start = frame->registers[STACK_POINTER] - RED_ZONE;
        if (frame->frame_address > start) {
            copy_stretch(start, frame->frame_address + STACK_ARGUMENTS - start, false);
        }
    }
    size_t count = 0;
    const Block *blocks = heap_blocks(&count);
    for (size_t i = 0; i < count && i < MOST_BLOCKS; i++) {
        copy_stretch((uintptr_t)blocks[i].address, blocks[i].size, true);
    }
}
