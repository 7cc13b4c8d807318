#include "sweep/chooser.h"

typedef struct {
    uint64_t taken, last;
} ChoiceMade;

Chooser chooser_new(bool is_random, uint64_t seed) {
    return (Chooser){is_random, seed, g_array_new(FALSE, FALSE, sizeof(ChoiceMade)), 0};
}

void chooser_clear(Chooser *chooser) {
    g_array_unref(chooser->decisions);
}

/* SplitMix64. GRand's stream depends on an environment variable, and marks must not. */
static uint64_t next_random(Chooser *chooser) {
    uint64_t bits = chooser->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

uint64_t chooser_pick(Chooser *chooser, uint64_t last) {
    if (last == 0) {
        return 0;
    }
    if (chooser->is_random) {
        return last == UINT64_MAX ? next_random(chooser) : next_random(chooser) % (last + 1);
    }
    if (chooser->position == chooser->decisions->len) {
        ChoiceMade first = {0, last};
        g_array_append_val(chooser->decisions, first);
    }
    return g_array_index(chooser->decisions, ChoiceMade, chooser->position++).taken;
}

bool chooser_advance(Chooser *chooser) {
    chooser->position = 0;
    for (guint count = chooser->decisions->len; count > 0; count--) {
        ChoiceMade *decision = &g_array_index(chooser->decisions, ChoiceMade, count - 1);
        if (decision->taken < decision->last) {
            decision->taken++;
            g_array_set_size(chooser->decisions, count);
            return true;
        }
    }
    return chooser->is_random;
}
