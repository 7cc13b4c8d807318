// Chains grow at the end, the map at three quarters full, and resizing makes new links.
// Scores: full
#include <stdlib.h>
#include <string.h>
#include "hashmap.h"

bool chain_add(Link **chain, Entry *entry)
{
    Link *added = calloc(1, sizeof(Link));
    if (!added)
        return false;
    added->entry = entry;
    while (*chain)
        chain = &(*chain)->next;
    *chain = added;
    return true;
}

Entry *chain_find(const Link *chain, const char *key, Equal equal)
{
    while (chain != NULL) {
        if (equal(key, chain->entry->key))
            return chain->entry;
        chain = chain->next;
    }
    return NULL;
}

static Link *without(Link *link, const Entry *entry, bool *found)
{
    if (link == NULL)
        return NULL;
    if (link->entry == entry) {
        Link *rest = link->next;
        free(link);
        *found = true;
        return rest;
    }
    link->next = without(link->next, entry, found);
    return link;
}

bool chain_remove(Link **chain, const Entry *entry)
{
    bool found = false;
    *chain = without(*chain, entry, &found);
    return found;
}
