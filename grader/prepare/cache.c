#include "prepare/cache.h"

#include "base/file.h"
#include "value/value.h"

#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

const char *cache_folder(Arena *arena) {
    const char *chosen = g_getenv("CGRADE_CACHE");
    return chosen != NULL && *chosen != '\0'
               ? chosen
               : arena_printf(arena, "%s/cgrade", g_get_user_cache_dir());
}

/* The key is summed too, so that an entry under the wrong name is refused. */
static int64_t checksum(const char *key, Bytes bytes) {
    uLong sum = crc32_z(0, (const Bytef *)key, strlen(key));
    return (int64_t)crc32_z(sum, (const Bytef *)bytes.data, bytes.size);
}

bool cache_load(Arena *arena, const char *key, CacheEntry *pieces) {
    const char *path = arena_printf(arena, "%s/%s", cache_folder(arena), key);
    struct stat status;
    Bytes entry;
    Value sum;
    Value list;
    /* An entry holds programs and answers, so another user's is not believed. */
    if (stat(path, &status) != 0 || status.st_uid != geteuid() ||
        !file_read(arena, path, G_MAXINT32, &entry, NULL) || !value_decode(arena, &entry, &sum) ||
        sum.kind != VALUE_INT || sum.integer != checksum(key, entry) ||
        !value_decode(arena, &entry, &list) || list.kind != VALUE_LIST) {
        return false;
    }
    for (size_t i = 0; i < list.count; i++) {
        *ARENA_PUSH(arena, pieces->items, pieces->count) = value_bytes(&list.items[i]);
    }
    return true;
}

void cache_store(const char *key, const CacheEntry *pieces) {
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) entry = g_string_new(NULL);
    value_encode_head(entry, VALUE_LIST, pieces->count);
    for (size_t i = 0; i < pieces->count; i++) {
        Value piece = value_string(pieces->items[i]);
        value_encode(entry, &piece);
    }
    char sum[WIRE_HEAD_MAX];
    size_t size =
        wire_put(sum, VALUE_INT, (uint64_t)checksum(key, (Bytes){entry->str, entry->len}));
    g_string_prepend_len(entry, sum, (gssize)size);
    const char *folder = cache_folder(arena);
    g_mkdir_with_parents(folder, 0700);
    file_write(arena_printf(arena, "%s/%s", folder, key), (Bytes){entry->str, entry->len}, 0600,
               NULL);
}
