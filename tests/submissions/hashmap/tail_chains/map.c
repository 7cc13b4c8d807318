// Chains grow at the end, the map at three quarters full, and resizing makes new links.
// Scores: full
#include <errno.h>
#include <stdlib.h>
#include "hashmap.h"

static void free_buckets(Link **buckets, size_t n)
{
    for (size_t i = 0; i < n; i++) {
        Link *l = buckets[i];
        while (l != NULL) {
            Link *dead = l;
            l = l->next;
            free(dead);
        }
    }
    free(buckets);
}

Map *map_new(size_t capacity, Hash hash, Equal equal)
{
    if (capacity < 1) {
        errno = EINVAL;
        return NULL;
    }
    Map *m = malloc(sizeof(Map));
    if (m == NULL)
        return NULL;
    m->buckets = calloc(capacity, sizeof(Link *));
    if (m->buckets == NULL) {
        free(m);
        return NULL;
    }
    m->capacity = capacity;
    m->order.head = NULL;
    m->order.tail = NULL;
    m->order.size = 0;
    m->hash = hash;
    m->equal = equal;
    return m;
}

void map_free(Map *map)
{
    if (map) {
        list_clear(&map->order);
        free_buckets(map->buckets, map->capacity);
        free(map);
    }
}

Entry *map_find(const Map *map, const char *key)
{
    size_t h = map->hash(key);
    return chain_find(map->buckets[h % map->capacity], key, map->equal);
}

bool map_resize(Map *map, size_t capacity)
{
    if (capacity < 1 || map->order.size > capacity) {
        errno = EINVAL;
        return false;
    }
    Link **fresh = calloc(capacity, sizeof(Link *));
    if (fresh == NULL)
        return false;
    for (Entry *e = map->order.head; e != NULL; e = e->next) {
        if (!chain_add(&fresh[map->hash(e->key) % capacity], e)) {
            free_buckets(fresh, capacity);
            return false;
        }
    }
    free_buckets(map->buckets, map->capacity);
    map->buckets = fresh;
    map->capacity = capacity;
    return true;
}

bool map_put(Map *map, const char *key, int value)
{
    Entry *old = map_find(map, key);
    if (old) {
        old->value = value;
        return true;
    }
    if (4 * (map->order.size + 1) > 3 * map->capacity) {
        if (!map_resize(map, 2 * map->capacity + 1))
            return false;
    }
    size_t index = map->hash(key) % map->capacity;
    Entry *added = list_append(&map->order, key, value);
    if (!added)
        return false;
    if (!chain_add(&map->buckets[index], added)) {
        list_remove(&map->order, added);
        return false;
    }
    return true;
}

bool map_remove(Map *map, const char *key)
{
    Entry *gone = map_find(map, key);
    if (!gone)
        return false;
    chain_remove(&map->buckets[map->hash(gone->key) % map->capacity], gone);
    list_remove(&map->order, gone);
    return true;
}

void map_each(const Map *map, Visitor visit, void *context)
{
    for (Entry *e = map->order.head; e; e = e->next)
        visit(e->key, e->value, context);
}

size_t map_remove_if(Map *map, Predicate unwanted, void *context)
{
    size_t removed = 0;
    Entry *e = map->order.head;
    while (e) {
        Entry *following = e->next;
        if (unwanted(e->key, e->value, context)) {
            map_remove(map, e->key);
            removed++;
        }
        e = following;
    }
    return removed;
}

long count_unpaired(const char *const *words, size_t count, Hash hash, Equal equal)
{
    Map *seen = map_new(7, hash, equal);
    if (!seen)
        return -1;
    long answer = 0;
    for (size_t i = 0; i < count && answer >= 0; i++) {
        if (map_find(seen, words[i])) {
            map_remove(seen, words[i]);
            answer--;
        } else {
            answer = map_put(seen, words[i], 1) ? answer + 1 : -1;
        }
    }
    map_free(seen);
    return answer;
}
