/* The chain of one bucket. All of this file is step 3. */
#include "hashmap.h"

#include <stdlib.h>

bool chain_add(Link **chain, Entry *entry) {
    (void)chain, (void)entry;
    return false; // TODO
}

Entry *chain_find(const Link *chain, const char *key, Equal equal) {
    (void)chain, (void)key, (void)equal;
    return NULL; // TODO
}

/* Use recursion and no loop. The rest of a chain is a chain too: &(*chain)->next. */
bool chain_remove(Link **chain, const Entry *entry) {
    (void)chain, (void)entry;
    return false; // TODO
}
