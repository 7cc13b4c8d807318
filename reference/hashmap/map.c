#include "hashmap.h"

#include <errno.h>
#include <stdlib.h>

static Link **bucket_of(const Map *map, const char *key) {
    return &map->buckets[map->hash(key) % map->capacity];
}

Map *map_new(size_t capacity, Hash hash, Equal equal) {
    if (capacity == 0) {
        errno = EINVAL;
        return NULL;
    }
    Map *map = malloc(sizeof *map);
    Link **buckets = calloc(capacity, sizeof *buckets);
    if (map == NULL || buckets == NULL) {
        free(map);
        free(buckets);
        return NULL;
    }
    *map = (Map){.buckets = buckets, .capacity = capacity, .hash = hash, .equal = equal};
    return map;
}

void map_free(Map *map) {
    if (map == NULL) {
        return;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        while (map->buckets[i] != NULL) {
            chain_remove(&map->buckets[i], map->buckets[i]->entry);
        }
    }
    list_clear(&map->order);
    free(map->buckets);
    free(map);
}

Entry *map_find(const Map *map, const char *key) {
    return chain_find(*bucket_of(map, key), key, map->equal);
}

/* Moves the links that there are, so that only the array can fail to be allocated. */
bool map_resize(Map *map, size_t capacity) {
    if (capacity == 0 || capacity < map->order.size) {
        errno = EINVAL;
        return false;
    }
    Link **buckets = calloc(capacity, sizeof *buckets);
    if (buckets == NULL) {
        return false;
    }
    for (size_t i = 0; i < map->capacity; i++) {
        for (Link *link = map->buckets[i], *next; link != NULL; link = next) {
            Link **bucket = &buckets[map->hash(link->entry->key) % capacity];
            next = link->next;
            link->next = *bucket;
            *bucket = link;
        }
    }
    free(map->buckets);
    map->buckets = buckets;
    map->capacity = capacity;
    return true;
}

bool map_put(Map *map, const char *key, int value) {
    Entry *entry = map_find(map, key);
    if (entry != NULL) {
        entry->value = value;
        return true;
    }
    if (map->order.size == map->capacity && !map_resize(map, 2 * map->capacity)) {
        return false;
    }
    entry = list_append(&map->order, key, value);
    if (entry == NULL) {
        return false;
    }
    if (!chain_add(bucket_of(map, key), entry)) {
        list_remove(&map->order, entry);
        return false;
    }
    return true;
}

bool map_remove(Map *map, const char *key) {
    Entry *entry = map_find(map, key);
    if (entry == NULL) {
        return false;
    }
    chain_remove(bucket_of(map, key), entry);
    list_remove(&map->order, entry);
    return true;
}

void map_each(const Map *map, Visitor visit, void *context) {
    for (const Entry *entry = map->order.head; entry != NULL; entry = entry->next) {
        visit(entry->key, entry->value, context);
    }
}

size_t map_remove_if(Map *map, Predicate unwanted, void *context) {
    size_t before = map->order.size;
    for (Entry *entry = map->order.head, *next; entry != NULL; entry = next) {
        next = entry->next;
        if (unwanted(entry->key, entry->value, context)) {
            map_remove(map, entry->key);
        }
    }
    return before - map->order.size;
}

long count_unpaired(const char *const *words, size_t count, Hash hash, Equal equal) {
    Map *map = map_new(1, hash, equal);
    if (map == NULL) {
        return -1;
    }
    for (size_t i = 0; i < count; i++) {
        if (!map_remove(map, words[i]) && !map_put(map, words[i], 0)) {
            map_free(map);
            return -1;
        }
    }
    long unpaired = (long)map->order.size;
    map_free(map);
    return unpaired;
}
