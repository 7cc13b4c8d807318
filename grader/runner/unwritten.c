#include "runner/unwritten.h"

#include "runner/job.h"
#include "value/wire.h"

#include <float.h>
#include <string.h>

/* Beyond this a block is left alone, so that pages which the code never touches cost nothing. */
enum { LONGEST_FILL = 1 << 20 };

enum { ONE, MINUS_ONE, LARGEST, SMALLEST, NUMBER_FILLS };

static void fill_integer(void *address, size_t size, MemoryKind kind, unsigned which) {
    uint64_t top_bit = (uint64_t)1 << (8 * size - 1);
    const uint64_t numbers[] = {
        [ONE] = 1, [MINUS_ONE] = UINT64_MAX, [LARGEST] = top_bit - 1, [SMALLEST] = top_bit};
    uint64_t number = kind == MEMORY_BOOL ? which % 2 : numbers[which];
    bool is_little_endian = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__;
    memcpy(address, (char *)&number + (is_little_endian ? 0 : sizeof number - size), size);
}

static void fill_real(void *address, size_t size, unsigned which) {
    double largest = size == sizeof(float) ? FLT_MAX : DBL_MAX;
    const double numbers[] = {
        [ONE] = 1, [MINUS_ONE] = -1, [LARGEST] = largest, [SMALLEST] = -largest};
    if (size == sizeof(float)) {
        *(float *)address = (float)numbers[which];
    } else if (size == sizeof(double)) {
        *(double *)address = numbers[which];
    } else {
        *(long double *)address = numbers[which];
    }
}

void unwritten_fill(Unwritten source, void *address, size_t size, MemoryKind kind) {
    /* Arrays, structs and blocks get one byte throughout, which reads as a large or small number.
     */
    static const unsigned char BYTES[FILL_COUNT] = {GARBAGE, 0, 0x7f, 0xff, 0x01, 0x80};
    const Fills *fills = &job.settings->fills;
    bool is_chosen = source.kind == fills->chosen.kind && source.number == fills->chosen.number;
    unsigned fill = is_chosen ? fills->other : fills->usual;
    job.state->filled |= 1U << kind;
    job.state->unwritten[(source.number * 4 + source.kind) % UNWRITTEN_SLOTS] = source;
    /* Neighbours differ, so that two unset variables are not always equal. */
    unsigned which = (fill + source.number) % NUMBER_FILLS;
    if (kind == MEMORY_BYTES || fill == FILL_ZERO ||
        (fill == FILL_GARBAGE && kind != MEMORY_BOOL)) {
        memset(address, BYTES[fill], size < LONGEST_FILL ? size : LONGEST_FILL);
    } else if (kind == MEMORY_REAL) {
        fill_real(address, size, which);
    } else {
        fill_integer(address, size, kind, which);
    }
}

void unwritten_fill_block(uintptr_t site, void *address, size_t size) {
    static uintptr_t image_start;
    if (!job.settings->fills.is_on || address == NULL) {
        return;
    }
    image_start = image_start != 0 ? image_start : site - image_offset(site);
    unwritten_fill((Unwritten){UNWRITTEN_BLOCK, (uint32_t)(site - image_start)}, address, size,
                   MEMORY_BYTES);
}

// NOLINTBEGIN(bugprone-reserved-identifier): source/assets/prelude.h calls it by name
EXPORT void *__cgrade_fill(unsigned number, void *address, size_t size, int kind);

void *__cgrade_fill(unsigned number, void *address, size_t size, int kind) {
    unwritten_fill((Unwritten){UNWRITTEN_LOCAL, number}, address, size, (MemoryKind)kind);
    return address;
}
// NOLINTEND(bugprone-reserved-identifier)
