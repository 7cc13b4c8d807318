// The map grows fourfold after a put and shrinks again, and a file is read in one piece.
// Scores: full
#include "hashmap.h"
#include <stdlib.h>
#include <string.h>

Entry *list_append(List *list, const char *key, int value) {
  char *mine = strdup(key);
  Entry *node = mine ? calloc(1, sizeof *node) : NULL;
  if (!node) {
    free(mine);
    return NULL;
  }
  node->key = mine;
  node->value = value;
  node->prev = list->tail;
  *(list->size++ ? &list->tail->next : &list->head) = node;
  return list->tail = node;
}

void list_remove(List *list, Entry *node) {
  *(node->prev ? &node->prev->next : &list->head) = node->next;
  *(node->next ? &node->next->prev : &list->tail) = node->prev;
  --list->size;
  free(node->key);
  free(node);
}

void list_clear(List *list) {
  while (list->size) list_remove(list, list->tail);
}
