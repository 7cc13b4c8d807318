/* One game, as all four front ends play it. It checks that your nextBoard moves legally, but it
 * takes your hasWon's word for who has won. */
#pragma once

#include "ai.h"

enum { SIDE = 3, SQUARES = SIDE * SIDE, PERSON = 'x', COMPUTER = 'o' };

typedef struct {
    Board board;
    char player;        /* who moves next */
    int last_x, last_y; /* the latest move; -1 before the first */
    char ending[160];   /* how the game ended; "" while it goes on */
    bool is_illegal;    /* it ended by an illegal move, which is not on the board */
} Game;

Game game_start(char first);

static inline bool game_is_over(const Game *game) {
    return game->ending[0] != '\0';
}

/* Marks the square for the player whose turn it is. False if there is no such open square. */
bool game_move(Game *game, int x, int y);

/* Lets nextBoard move for the player whose turn it is. */
void game_computer_move(Game *game);

void game_print(const Game *game);
