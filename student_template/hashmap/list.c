/* The entries, in order. README.md has the steps; `make grade` checks your work.
 *
 * A line such as `(void)list;` only keeps the compiler quiet about a parameter that is not used
 * yet. Delete it when you write the function. Add any static helper functions that you like. */
#include "hashmap.h"

#include <stdlib.h>
#include <string.h>

/* Step 1. Allocate everything before you change the list. */
Entry *list_append(List *list, const char *key, int value) {
    (void)list, (void)key, (void)value;
    return NULL; // TODO
}

/* Step 2. The entry may be the first, the last, both or neither. */
void list_remove(List *list, Entry *entry) {
    (void)list, (void)entry; // TODO
}

void list_clear(List *list) {
    (void)list; // TODO
}
