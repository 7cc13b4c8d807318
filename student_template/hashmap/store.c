/* A map in a file. `od -A d -t x1z FILE` shows a file's bytes. */
#include "hashmap.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Step 9. Your machine probably keeps the bytes of a number in the opposite order to the file. */
bool map_save(const Map *map, const char *path) {
    (void)map, (void)path;
    return false; // TODO
}

/* Step 10. Any read may come up short. Close the file on every way out. */
Map *map_load(const char *path, Hash hash, Equal equal) {
    (void)path, (void)hash, (void)equal;
    return NULL; // TODO
}
