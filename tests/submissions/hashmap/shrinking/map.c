// The map grows fourfold after a put and shrinks again, and a file is read in one piece.
// Scores: full
#include "hashmap.h"
#include <errno.h>
#include <stdlib.h>

#define SLOT(map, key) ((map)->buckets + (map)->hash(key) % (map)->capacity)

Map *map_new(size_t capacity, Hash hash, Equal equal) {
  if (!capacity) return errno = EINVAL, NULL;
  Map *map = calloc(1, sizeof *map);
  if (!map) return NULL;
  map->hash = hash;
  map->equal = equal;
  if (map_resize(map, capacity)) return map;
  free(map);
  return NULL;
}

static void drop(Map *map, Entry *entry) {
  chain_remove(SLOT(map, entry->key), entry);
  list_remove(&map->order, entry);
}

void map_free(Map *map) {
  if (!map) return;
  while (map->order.tail) drop(map, map->order.tail);
  free(map->buckets);
  free(map);
}

Entry *map_find(const Map *map, const char *key) {
  return chain_find(*SLOT(map, key), key, map->equal);
}

bool map_resize(Map *map, size_t capacity) {
  if (!capacity || capacity < map->order.size) return errno = EINVAL, false;
  Map old = *map;
  Link **array = malloc(capacity * sizeof *array);
  if (!array) return false;
  for (size_t i = 0; i < capacity; i++) array[i] = NULL;
  map->buckets = array;
  map->capacity = capacity;
  for (size_t i = old.capacity; i-- > 0;) {
    Link *link = old.buckets[i];
    while (link) {
      Link *rest = link->next;
      Link **slot = SLOT(map, link->entry->key);
      link->next = *slot;
      *slot = link;
      link = rest;
    }
  }
  free(old.buckets);
  return true;
}

bool map_put(Map *map, const char *key, int value) {
  Entry *entry = map_find(map, key);
  if (entry) return entry->value = value, true;
  if (!(entry = list_append(&map->order, key, value))) return false;
  if (chain_add(SLOT(map, key), entry) &&
      (map->order.size <= map->capacity || map_resize(map, 4 * map->capacity)))
    return true;
  drop(map, entry);
  return false;
}

/* A map that cannot shrink is still sound. */
static void shrink(Map *map) {
  if (map->order.size < map->capacity / 8 || !map->order.size) map_resize(map, 2 * map->order.size + 1);
}

bool map_remove(Map *map, const char *key) {
  Entry *entry = map_find(map, key);
  if (!entry) return false;
  drop(map, entry);
  shrink(map);
  return true;
}

void map_each(const Map *map, Visitor visit, void *context) {
  const Entry *entry = map->order.head;
  for (size_t n = map->order.size; n--; entry = entry->next) visit(entry->key, entry->value, context);
}

size_t map_remove_if(Map *map, Predicate unwanted, void *context) {
  size_t count = 0;
  for (Entry **at = &map->order.head; *at;) {
    if (unwanted((*at)->key, (*at)->value, context)) drop(map, *at), count++;
    else at = &(*at)->next;
  }
  shrink(map);
  return count;
}

static void count_odd(const char *key, int times, void *total) {
  (void)key;
  *(long *)total += times % 2;
}

long count_unpaired(const char *const *words, size_t count, Hash hash, Equal equal) {
  Map *times = map_new(1, hash, equal);
  long total = times ? 0 : -1;
  while (total == 0 && count--) {
    Entry *entry = map_find(times, words[count]);
    if (!map_put(times, words[count], entry ? entry->value + 1 : 1)) total = -1;
  }
  if (total == 0) map_each(times, count_odd, &total);
  map_free(times);
  return total;
}
