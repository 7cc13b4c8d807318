#include "hashmap.h"

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { MAGIC = 0x484d4150 }; /* "HMAP" */

static void write_number(FILE *file, uint32_t number, int bytes) {
    while (bytes-- > 0) {
        fputc((unsigned char)(number >> (8 * bytes)), file);
    }
}

bool map_save(const Map *map, const char *path) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return false;
    }
    write_number(file, MAGIC, 4);
    write_number(file, (uint32_t)map->order.size, 4);
    for (const Entry *entry = map->order.head; entry != NULL; entry = entry->next) {
        write_number(file, (uint32_t)strlen(entry->key), 2);
        fputs(entry->key, file);
        write_number(file, (uint32_t)entry->value, 4);
    }
    return fclose(file) == 0;
}

/* If the file ends too soon, the number is not 0 and feof is true. */
static uint32_t read_number(FILE *file, int bytes) {
    uint32_t number = 0;
    while (bytes-- > 0) {
        number = number << 8 | (unsigned char)fgetc(file);
    }
    return number;
}

/* Returns 0, or the value for errno. */
static int read_entries(FILE *file, Map *map) {
    if (read_number(file, 4) != MAGIC) {
        return EINVAL;
    }
    for (uint32_t left = read_number(file, 4); left > 0; left--) {
        char key[UINT16_MAX + 1];
        size_t length = fread(key, 1, read_number(file, 2), file);
        key[length] = '\0';
        int value = (int32_t)read_number(file, 4);
        if (feof(file) || strlen(key) != length || map_find(map, key) != NULL) {
            return EINVAL;
        }
        if (!map_put(map, key, value)) {
            return ENOMEM;
        }
    }
    return fgetc(file) == EOF ? 0 : EINVAL;
}

Map *map_load(const char *path, Hash hash, Equal equal) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    Map *map = map_new(1, hash, equal);
    int error = map == NULL ? ENOMEM : read_entries(file, map);
    fclose(file);
    if (error != 0) {
        map_free(map);
        errno = error;
        return NULL;
    }
    return map;
}
