// Wins, else blocks, else searches the whole game with neither pruning nor a table.
// Scores: full
#include "ai.h"

bool hasWon(Board b, char p) {
    for (int i = 0; i < 3; i++) {
        if ((b[i][0] == p && b[i][1] == p && b[i][2] == p) ||
            (b[0][i] == p && b[1][i] == p && b[2][i] == p))
            return true;
    }
    return b[1][1] == p && ((b[0][0] == p && b[2][2] == p) || (b[0][2] == p && b[2][0] == p));
}

char other(char p) {
    return p == 'x' ? 'o' : 'x';
}

int minimax(Board b, char me, char turn) {
    if (hasWon(b, other(turn)))
        return turn == me ? -1 : 1;
    int best = turn == me ? -2 : 2;
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            if (b[x][y] != ' ')
                continue;
            b[x][y] = turn;
            int score = minimax(b, me, other(turn));
            b[x][y] = ' ';
            if (turn == me ? score > best : score < best)
                best = score;
        }
    }
    return best == 2 || best == -2 ? 0 : best;
}

int rate(Board b, int x, int y, char p) {
    b[x][y] = other(p);
    bool blocks = hasWon(b, other(p));
    b[x][y] = p;
    int score = hasWon(b, p) ? 3 : blocks ? 2 : minimax(b, p, other(p));
    b[x][y] = ' ';
    return score;
}

Column *nextBoard(Board b, char p) {
    int best = -2, best_x = 0, best_y = 0;
    for (int x = 0; x < 3; x++) {
        for (int y = 0; y < 3; y++) {
            int score = b[x][y] == ' ' ? rate(b, x, y, p) : -2;
            if (score > best) {
                best = score;
                best_x = x;
                best_y = y;
            }
        }
    }
    b[best_x][best_y] = p;
    return b;
}
