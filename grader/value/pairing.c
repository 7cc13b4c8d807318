/* Both sides are sorted and then merged, which is enough when matching means equality. With a
 * tolerance, matching is not transitive, and the merge can pair the wrong two items. Each expected
 * item that is left over then searches for a chain of swaps that frees a partner for it (an
 * augmenting path, as in bipartite matching). */
#include "value/pairing.h"

#include <glib.h>
#include <stdint.h>

enum { MAX_MISSES = 8 };
static const size_t NONE = SIZE_MAX;

typedef struct {
    const void *item;
    size_t partner; /* on the other side, or NONE */
} Slot;

typedef struct {
    const Pairing *pairing;
    Slot *expected, *actual;
} Sides;

static gint by_item(gconstpointer a, gconstpointer b, gpointer data) {
    const Pairing *pairing = data;
    return pairing->order(((const Slot *)a)->item, ((const Slot *)b)->item, pairing->context);
}

static Slot *sorted_slots(const Pairing *pairing, const void *items, size_t count) {
    GArray *slots = g_array_sized_new(FALSE, FALSE, sizeof(Slot), (guint)count + 1);
    for (size_t i = 0; i < count; i++) {
        Slot slot = {(const char *)items + i * pairing->item_size, NONE};
        g_array_append_val(slots, slot);
    }
    g_array_sort_with_data(slots, by_item, (gpointer)pairing);
    return (Slot *)g_array_free(slots, FALSE);
}

static bool fit(const Sides *sides, size_t e, size_t a) {
    const Pairing *pairing = sides->pairing;
    return pairing->matches(sides->expected[e].item, sides->actual[a].item, pairing->context);
}

static void merge(const Sides *sides) {
    const Pairing *pairing = sides->pairing;
    for (size_t e = 0, a = 0; e < pairing->expected_count && a < pairing->actual_count;) {
        if (fit(sides, e, a)) {
            sides->expected[e].partner = a;
            sides->actual[a++].partner = e++;
        } else if (by_item(&sides->expected[e], &sides->actual[a], (gpointer)pairing) < 0) {
            e++;
        } else {
            a++;
        }
    }
}

/* `claimant` has, for each actual item on the chain, the expected one that is to get it. */
static void swap_along(const Sides *sides, const size_t *claimant, size_t a) {
    while (a != NONE) {
        size_t e = claimant[a];
        size_t released = sides->expected[e].partner;
        sides->expected[e].partner = a;
        sides->actual[a].partner = e;
        a = released;
    }
}

static bool pair_by_swapping(const Sides *sides, size_t start) {
    size_t unseen_count = sides->pairing->actual_count;
    g_autofree size_t *unseen = g_new(size_t, unseen_count + 1);
    g_autofree size_t *claimant = g_new0(size_t, unseen_count + 1);
    g_autofree size_t *queue = g_new(size_t, unseen_count + 1);
    for (size_t a = 0; a < unseen_count; a++) {
        unseen[a] = a;
    }
    queue[0] = start;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        for (size_t i = unseen_count; i-- > 0;) {
            size_t a = unseen[i];
            if (!fit(sides, queue[head], a)) {
                continue;
            }
            claimant[a] = queue[head];
            if (sides->actual[a].partner == NONE) {
                swap_along(sides, claimant, a);
                return true;
            }
            queue[tail++] = sides->actual[a].partner;
            unseen[i] = unseen[--unseen_count];
        }
    }
    return false;
}

Unpaired pair_up(const Pairing *pairing) {
    g_autofree Slot *expected = sorted_slots(pairing, pairing->expected, pairing->expected_count);
    g_autofree Slot *actual = sorted_slots(pairing, pairing->actual, pairing->actual_count);
    Sides sides = {pairing, expected, actual};
    merge(&sides);
    Unpaired unpaired = {0};
    size_t misses = 0;
    for (size_t e = 0; e < pairing->expected_count && misses < MAX_MISSES; e++) {
        if (expected[e].partner == NONE &&
            !(pairing->is_approximate && pair_by_swapping(&sides, e))) {
            unpaired.missing = misses++ == 0 ? expected[e].item : unpaired.missing;
        }
    }
    /* A search that fails is slow, so there are few. With approximate matching, an actual item
     * that is unpaired by then might still have found a partner, so it is not reported as extra. */
    bool is_settled = misses < MAX_MISSES || !pairing->is_approximate;
    for (size_t a = 0; is_settled && a < pairing->actual_count && unpaired.extra == NULL; a++) {
        unpaired.extra = actual[a].partner == NONE ? actual[a].item : NULL;
    }
    return unpaired;
}
