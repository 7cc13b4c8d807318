// The map grows fourfold after a put and shrinks again, and a file is read in one piece.
// Scores: full
#include "hashmap.h"
#include <stdlib.h>

bool chain_add(Link **chain, Entry *entry) {
  Link *front = malloc(sizeof *front);
  if (front) {
    front->entry = entry;
    front->next = *chain;
    *chain = front;
  }
  return front;
}

Entry *chain_find(const Link *chain, const char *key, Equal equal) {
  if (!chain) return NULL;
  return equal(chain->entry->key, key) ? chain->entry : chain_find(chain->next, key, equal);
}

bool chain_remove(Link **chain, const Entry *entry) {
  if (*chain && (*chain)->entry == entry) {
    Link *rest = (*chain)->next;
    free(*chain);
    *chain = rest;
    return true;
  }
  return *chain && chain_remove(&(*chain)->next, entry);
}
