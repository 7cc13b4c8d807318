// Wins, else blocks, else takes the first open square.
// Scores: perfect_play=0
#include "ai.h"

bool hasWon(Board b, char p) {
    for (int i = 0; i < 3; i++) {
        if (b[i][0] == p && b[i][1] == p && b[i][2] == p) {
            return true;
        }
        if (b[0][i] == p && b[1][i] == p && b[2][i] == p) {
            return true;
        }
    }
    if (b[0][0] == p && b[1][1] == p && b[2][2] == p) {
        return true;
    }
    if (b[0][2] == p && b[1][1] == p && b[2][0] == p) {
        return true;
    }
    return false;
}

/* Puts mark on a square where who would win. */
static bool complete(Board b, char who, char mark) {
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            if (b[x][y] == ' ') {
                b[x][y] = who;
                if (hasWon(b, who)) {
                    b[x][y] = mark;
                    return true;
                }
                b[x][y] = ' ';
            }
        }
    }
    return false;
}

static void take_any(Board b, char p) {
    for (int i = 0; i < 9; i++) {
        if (b[i / 3][i % 3] == ' ') {
            b[i / 3][i % 3] = p;
            return;
        }
    }
}

Column *nextBoard(Board b, char p) {
    char other = p == 'x' ? 'o' : 'x';
    if (!complete(b, p, p) && !complete(b, other, p)) {
        take_any(b, p);
    }
    return b;
}
