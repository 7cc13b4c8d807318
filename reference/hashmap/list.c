#include "hashmap.h"

#include <stdlib.h>
#include <string.h>

Entry *list_append(List *list, const char *key, int value) {
    Entry *entry = malloc(sizeof *entry);
    char *copy = strdup(key);
    if (entry == NULL || copy == NULL) {
        free(entry);
        free(copy);
        return NULL;
    }
    *entry = (Entry){.key = copy, .value = value, .prev = list->tail};
    if (list->tail == NULL) {
        list->head = entry;
    } else {
        list->tail->next = entry;
    }
    list->tail = entry;
    list->size++;
    return entry;
}

void list_remove(List *list, Entry *entry) {
    if (entry->prev == NULL) {
        list->head = entry->next;
    } else {
        entry->prev->next = entry->next;
    }
    if (entry->next == NULL) {
        list->tail = entry->prev;
    } else {
        entry->next->prev = entry->prev;
    }
    list->size--;
    free(entry->key);
    free(entry);
}

void list_clear(List *list) {
    while (list->head != NULL) {
        list_remove(list, list->head);
    }
}
