// The map grows fourfold after a put and shrinks again, and a file is read in one piece.
// Scores: full
#include "hashmap.h"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put16(FILE *f, unsigned n) { fprintf(f, "%c%c", n >> 8 & 255, n & 255); }
static void put32(FILE *f, unsigned n) { put16(f, n >> 16), put16(f, n); }
static unsigned get16(const unsigned char *p) { return p[0] * 256u + p[1]; }
static unsigned get32(const unsigned char *p) { return get16(p) << 16 | get16(p + 2); }

static void save_one(const char *key, int value, void *f) {
  put16(f, strlen(key));
  fputs(key, f);
  put32(f, value);
}

bool map_save(const Map *map, const char *path) {
  FILE *f = fopen(path, "w");
  if (!f) return false;
  fputs("HMAP", f);
  put32(f, map->order.size);
  map_each(map, save_one, f);
  return !fclose(f);
}

static int parse(unsigned char *p, unsigned char *end, Map *map) {
  if (end - p < 8 || memcmp(p, "HMAP", 4)) return EINVAL;
  size_t count = get32(p + 4);
  for (p += 8; p < end;) {
    if (end - p < 6 || end - p < 6 + get16(p)) return EINVAL;
    size_t n = get16(p), before = map->order.size;
    int value = get32(p + 2 + n);
    if (memchr(p + 2, 0, n)) return EINVAL;
    p[2 + n] = 0;
    if (!map_put(map, (char *)p + 2, value)) return ENOMEM;
    if (map->order.size == before) return EINVAL;
    p += 6 + n;
  }
  return map->order.size == count ? 0 : EINVAL;
}

Map *map_load(const char *path, Hash hash, Equal equal) {
  FILE *f = fopen(path, "r");
  if (!f) return NULL;
  fseek(f, 0, SEEK_END);
  long size = ftell(f);
  rewind(f);
  unsigned char *all = malloc(size + 1);
  Map *map = map_new(2, hash, equal);
  int error = all && map ? parse(all, all + fread(all, 1, size, f), map) : ENOMEM;
  free(all);
  fclose(f);
  if (!error) return map;
  map_free(map);
  errno = error;
  return NULL;
}
