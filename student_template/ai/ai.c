/* A computer player. README.md has the steps; `make grade` checks your work.
 *
 * A line such as `(void)p;` only keeps the compiler quiet about a parameter that is not used yet.
 * Delete it when you write the function. Add any helper functions that you like. */
#include "ai.h"

/* Step 1. Return true if p has all three squares of a row, a column or a diagonal.
 * There are eight such lines. Do not change the board. */
bool hasWon(Board b, char p) {
    (void)b, (void)p;
    return true; // TODO
}

/* Change exactly one open square (' ') of b to p, and return b.
 * Write the steps in the order of their numbers. They run in the order of the comments. */
Column *nextBoard(Board b, char p) {
    (void)p;

    // TODO Step 3: If a square would win the game for p, take it and return.
    //      Try each open square: put p there, ask hasWon, and put ' ' back if it does not win.

    // TODO Step 4: If a square would win the game for the other player, put p there and return.

    // TODO Step 2: Take any open square.
    //      Step 5 (bonus): Take the best one, by looking ahead to the end of the game.

    return b;
}
