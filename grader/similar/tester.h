/* Runs sim_c, from Dick Grune's similarity tester, confined and on all cores. It does all of the
 * matching. */
#pragma once

#include "similar/work.h"

#define TESTER_PROGRAM "sim_c"

/* One run of sim_c, which compares each of `works` with each of `others`. Its time grows with the
 * square of what it is given, so a class is cut into many tiles. */
typedef struct {
    Works works, others;
    bool with_itself; /* its one work is compared with itself too */
} Tile;

typedef struct {
    guint start, end; /* indexes of tokens; `end` is past the last */
} TokenRange;

/* `other` indexes the tile's others, or equals their count for a match within the work itself. */
typedef struct {
    guint work, other;
    TokenRange range, other_range;
} TileMatch;

typedef struct {
    size_t worker_count; /* 0 for one on each core */
    bool trust;
} Tester;

typedef struct {
    const char *title; /* for the progress bar */
    Tile *tiles;
    size_t tile_count;
    /* Called once for each tile, in no fixed order. The matches of one work with one other are
     * together, the earliest first, and last for this call. */
    void (*take)(const Tile *tile, const TileMatch *matches, size_t count, void *context);
    /* If sim_c passes a limit or crashes, each of the tile's works gets a tile of its own. This is
     * called if it does so on a tile of one work. If it is NULL, that is a fault. */
    void (*give_up)(const Tile *tile, const char *cause, void *context);
    void *context;
} TileJob;

/* It is a fault if sim_c is not installed, and the error says what to install. */
bool tester_check(GError **error);

bool tester_run(const Tester *tester, const TileJob *job, GError **error);

/* As many of the works from `start` on as suit one side of a tile. They are borrowed. */
Works tester_block(Works works, size_t start);
