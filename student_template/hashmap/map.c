/* The map itself. Build it from the functions of list.c and chain.c. */
#include "hashmap.h"

#include <errno.h>
#include <stdlib.h>

/* Step 4. */
Map *map_new(size_t capacity, Hash hash, Equal equal) {
    (void)capacity, (void)hash, (void)equal;
    return NULL; // TODO
}

void map_free(Map *map) {
    (void)map; // TODO
}

/* Step 5. */
Entry *map_find(const Map *map, const char *key) {
    (void)map, (void)key;
    return NULL; // TODO
}

/* Step 6. Moving the old links needs less memory than making new ones, and cannot fail. */
bool map_resize(Map *map, size_t capacity) {
    (void)map, (void)capacity;
    return false; // TODO
}

/* Step 7. If a later allocation fails, undo what you have done so far. */
bool map_put(Map *map, const char *key, int value) {
    (void)map, (void)key, (void)value;
    return false; // TODO
}

bool map_remove(Map *map, const char *key) {
    (void)map, (void)key;
    return false; // TODO
}

/* Step 8. */
void map_each(const Map *map, Visitor visit, void *context) {
    (void)map, (void)visit, (void)context; // TODO
}

size_t map_remove_if(Map *map, Predicate unwanted, void *context) {
    (void)map, (void)unwanted, (void)context;
    return 0; // TODO
}

/* Step 11. */
long count_unpaired(const char *const *words, size_t count, Hash hash, Equal equal) {
    (void)words, (void)count, (void)hash, (void)equal;
    return -1; // TODO
}
