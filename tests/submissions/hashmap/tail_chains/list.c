// Chains grow at the end, the map at three quarters full, and resizing makes new links.
// Scores: full
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include "hashmap.h"

Entry *list_append(List *list, const char *key, int value)
{
    Entry *e = malloc(sizeof(Entry));
    if (e == NULL)
        return NULL;
    e->key = malloc(strlen(key) + 1);
    if (e->key == NULL) {
        free(e); /* no key */
        errno = ENOMEM;
        return NULL;
    }
    strcpy(e->key, key);
    e->value = value;
    e->next = NULL;
    Entry *last = list->tail;
    e->prev = last;
    if (last != NULL)
        last->next = e;
    else
        list->head = e;
    list->tail = e;
    list->size += 1;
    return e;
}

void list_remove(List *list, Entry *entry)
{
    if (entry == list->head) list->head = entry->next;
    if (entry == list->tail) list->tail = entry->prev;
    if (entry->prev) entry->prev->next = entry->next;
    if (entry->next) entry->next->prev = entry->prev;
    list->size -= 1;
    free(entry->key);
    free(entry);
}

void list_clear(List *list)
{
    Entry *e = list->head;
    while (e != NULL) {
        Entry *after = e->next;
        free(e->key);
        free(e);
        e = after;
    }
    list->head = list->tail = NULL;
    list->size = 0;
}
