/* A hash map that remembers the order of its keys. README.md says what each function must do.
 * Leave this file as it is: your work goes in list.c, chain.c, map.c and store.c. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* An entry and its key are two blocks from malloc. */
typedef struct Entry {
    char *key;
    int value;
    struct Entry *prev, *next;
} Entry;

/* Owns its entries. In an empty list, head and tail are NULL. */
typedef struct {
    Entry *head, *tail;
    size_t size;
} List;

/* One link of a chain, in a block from malloc. It does not own its entry. */
typedef struct Link {
    Entry *entry;
    struct Link *next;
} Link;

/* Keys that are equal have the same hash. */
typedef size_t (*Hash)(const char *key);
typedef bool (*Equal)(const char *a, const char *b);

typedef void (*Visitor)(const char *key, int value, void *context);
typedef bool (*Predicate)(const char *key, int value, void *context);

/* A map and its array of buckets are two blocks from malloc. */
typedef struct {
    List order;      /* every entry, oldest first */
    Link **buckets;  /* each entry has one link, in buckets[hash(key) % capacity] */
    size_t capacity; /* the number of buckets: at least 1, and at least order.size */
    Hash hash;
    Equal equal;
} Map;

/* list.c */
Entry *list_append(List *list, const char *key, int value);
void list_remove(List *list, Entry *entry);
void list_clear(List *list);

/* chain.c */
bool chain_add(Link **chain, Entry *entry);
Entry *chain_find(const Link *chain, const char *key, Equal equal);
bool chain_remove(Link **chain, const Entry *entry);

/* map.c */
Map *map_new(size_t capacity, Hash hash, Equal equal);
void map_free(Map *map);
Entry *map_find(const Map *map, const char *key);
bool map_resize(Map *map, size_t capacity);
bool map_put(Map *map, const char *key, int value);
bool map_remove(Map *map, const char *key);
void map_each(const Map *map, Visitor visit, void *context);
size_t map_remove_if(Map *map, Predicate unwanted, void *context);
long count_unpaired(const char *const *words, size_t count, Hash hash, Equal equal);

/* store.c */
bool map_save(const Map *map, const char *path);
Map *map_load(const char *path, Hash hash, Equal equal);
