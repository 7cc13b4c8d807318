#include "hashmap.h"

#include <stdlib.h>

bool chain_add(Link **chain, Entry *entry) {
    Link *link = malloc(sizeof *link);
    if (link == NULL) {
        return false;
    }
    *link = (Link){entry, *chain};
    *chain = link;
    return true;
}

Entry *chain_find(const Link *chain, const char *key, Equal equal) {
    for (const Link *link = chain; link != NULL; link = link->next) {
        if (equal(link->entry->key, key)) {
            return link->entry;
        }
    }
    return NULL;
}

bool chain_remove(Link **chain, const Entry *entry) {
    Link *first = *chain;
    if (first == NULL) {
        return false;
    }
    if (first->entry != entry) {
        return chain_remove(&first->next, entry);
    }
    *chain = first->next;
    free(first);
    return true;
}
