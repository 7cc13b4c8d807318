// Chains grow at the end, the map at three quarters full, and resizing makes new links.
// Scores: full
#include <arpa/inet.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "hashmap.h"

bool map_save(const Map *map, const char *path)
{
    FILE *out = fopen(path, "wb");
    if (!out)
        return false;
    uint32_t count = htonl(map->order.size);
    fwrite("HMAP", 1, 4, out);
    fwrite(&count, 4, 1, out);
    for (Entry *e = map->order.head; e != NULL; e = e->next) {
        uint16_t length = htons(strlen(e->key));
        uint32_t value = htonl(e->value);
        fwrite(&length, 2, 1, out);
        fwrite(e->key, 1, strlen(e->key), out);
        fwrite(&value, 4, 1, out);
    }
    fclose(out);
    return true;
}

Map *map_load(const char *path, Hash hash, Equal equal)
{
    FILE *in = fopen(path, "rb");
    if (!in)
        return NULL;
    char magic[4], *key = NULL;
    uint32_t count;
    int why = EINVAL;
    Map *map = map_new(16, hash, equal);
    if (!map)
        goto no_memory;
    if (fread(magic, 1, 4, in) != 4 || memcmp(magic, "HMAP", 4) != 0) goto fail;
    if (fread(&count, 4, 1, in) != 1) goto fail;
    for (count = ntohl(count); count > 0; count--) {
        uint16_t length;
        uint32_t value = 0;
        if (fread(&length, 2, 1, in) != 1) goto fail;
        length = ntohs(length);
        key = calloc(length + 1, 1);
        if (!key) goto no_memory;
        if (fread(key, 1, length, in) != length) goto fail;
        if (fread(&value, 4, 1, in) != 1) goto fail;
        if (strlen(key) != length || map_find(map, key)) goto fail;
        if (!map_put(map, key, (int)ntohl(value))) goto no_memory;
        free(key);
        key = NULL;
    }
    if (getc(in) != EOF) goto fail;
    fclose(in);
    return map;

no_memory:
    why = ENOMEM;
fail:
    fclose(in); /* on failure */
    free(key);
    map_free(map);
    errno = why;
    return NULL;
}
