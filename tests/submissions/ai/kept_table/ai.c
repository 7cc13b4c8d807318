// Bit masks, and a table of values that is allocated once, kept between calls and never freed.
// Scores: full
#include "ai.h"
#include <stdint.h>
#include <stdlib.h>

static int8_t *table;

static unsigned mask(Board b, char p) {
    unsigned bits = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            bits |= (b[x][y] == p) << (3 * y + x);
    return bits;
}

static bool three(unsigned m) {
    return (m & m >> 1 & m >> 2 & 0x49) || (m & m >> 3 & m >> 6) || (m & 0x111) == 0x111 ||
           (m & 0x54) == 0x54;
}

bool hasWon(Board b, char p) { return three(mask(b, p)); }

/* 1 lost, 2 drawn, 3 won, for the side to move. */
static int value(unsigned us, unsigned them) {
    int8_t *entry = &table[us << 9 | them];
    if (*entry) return *entry;
    if (three(them)) return *entry = 1;
    if ((us | them) == 0x1ff) return *entry = 2;
    for (int i = 0; i < 9; i++) {
        int v = (us | them) >> i & 1 ? 0 : 4 - value(them, us | 1u << i);
        if (v > *entry) *entry = v;
    }
    return *entry;
}

Column *nextBoard(Board b, char p) {
    if (!table) table = calloc(1 << 18, sizeof *table);
    unsigned us = mask(b, p), them = mask(b, p ^ 'x' ^ 'o');
    int best = 0, move = 0;
    for (int i = 0; i < 9; i++) {
        if ((us | them) >> i & 1) continue;
        int v = 4 - value(them, us | 1u << i);
        if (three(us | 1u << i)) v = 5;
        else if (three(them | 1u << i)) v = 4;
        if (v >= best) best = v, move = i;
    }
    b[move % 3][move / 3] = p;
    return b;
}
