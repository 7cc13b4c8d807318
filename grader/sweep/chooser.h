/* Makes the decisions from which maker.c builds an input. For `sample` they are random. For `every`
 * they count like an odometer: each input replays the decisions of the one before, with the last
 * decision that can still grow increased by one. So one maker serves both kinds of sweep. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    bool is_random;
    uint64_t state;
    GArray *decisions; /* the decisions of the current series */
    guint position;    /* how many of them have been replayed */
} Chooser;

Chooser chooser_new(bool is_random, uint64_t seed);
void chooser_clear(Chooser *chooser);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Chooser, chooser_clear)

/* A number from 0 to `last`. */
uint64_t chooser_pick(Chooser *chooser, uint64_t last);

/* Starts the next series. False when an enumeration has been through them all. */
bool chooser_advance(Chooser *chooser);
