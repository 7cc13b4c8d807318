// Nobody has ever won, and the move is always the centre.
// Scores: none
#include "ai.h"

bool hasWon(Board b, char p) { return false; }

Column *nextBoard(Board b, char p) {
    b[1][1] = p;
    return b;
}
