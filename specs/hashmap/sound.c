/* Students choose how many buckets a map has, so these checks judge the buckets by the sheet's
 * rules, and the spec compares only the entries. */
#include "hashmap.h"

#include <stdio.h>
#include <string.h>

static const char *about(const char *pattern, const Entry *entry) {
    static char reason[200];
    snprintf(reason, sizeof reason, pattern, entry->key);
    return reason;
}

/* Stops at `most`, since a chain may run in a circle. */
static size_t count_links(const Map *map, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < map->capacity; i++) {
        for (const Link *link = map->buckets[i]; link != NULL && count < most; link = link->next) {
            count++;
        }
    }
    return count;
}

static bool is_in_its_bucket(const Map *map, const Entry *entry) {
    const Link *link = map->buckets[map->hash(entry->key) % map->capacity];
    while (link != NULL && link->entry != entry) {
        link = link->next;
    }
    return link != NULL;
}

static const char *flaw_in(const Map *map) {
    if (map == NULL || map->buckets == NULL || map->capacity == 0) {
        return "The map has no buckets.";
    }
    if (map->capacity < map->order.size) {
        return "The map has more entries than buckets.";
    }
    if (count_links(map, map->order.size + 1) > map->order.size) {
        return "The buckets hold more links than the map has entries.";
    }
    const Entry *entry = map->order.head;
    for (size_t i = 0; i < map->order.size && entry != NULL; i++, entry = entry->next) {
        if (entry->key == NULL) {
            return "An entry has no key.";
        }
        if (!is_in_its_bucket(map, entry)) {
            return about("The entry \"%.40s\" has no link in buckets[hash(key) %% capacity].",
                         entry);
        }
    }
    return NULL;
}

const char *leaves_a_sound_map(const Map *map_after) {
    return flaw_in(map_after);
}

const char *returns_a_sound_map(const Map *result) {
    return flaw_in(result);
}

const char *leaves_the_same_entries(const Map *map_after, const Map *expected_map) {
    const Entry *got = map_after->order.head, *previous = NULL;
    for (const Entry *wanted = expected_map->order.head; wanted != NULL; wanted = wanted->next) {
        if (got == NULL || got->key == NULL || strcmp(got->key, wanted->key) != 0) {
            return about("The entry \"%.40s\" is missing from its place in the order.", wanted);
        }
        if (got->value != wanted->value || got->prev != previous) {
            return about("The entry \"%.40s\" has the wrong value or prev.", wanted);
        }
        previous = got;
        got = got->next;
    }
    if (got != NULL || map_after->order.tail != previous ||
        map_after->order.size != expected_map->order.size) {
        return "The order has an entry too many, or the wrong tail or size.";
    }
    return flaw_in(map_after);
}
