/* A perfect player: it wins if it can, blocks if it must, and otherwise looks ahead to the end. */
#include "ai.h"

#define OPEN ' '

/* Squares are numbered from 0, up each column in turn. Each has three states, hence 3^9 boards. */
enum { SQUARES = 9, NO_SQUARE = -1, BOARDS = 19683 };

/* How the game ends with best play. A loss is -WIN: negating gives the other player's view. */
enum { DRAW, WIN };

typedef struct {
    int square;
    int outcome; /* for the player who moves */
} Move;

bool hasWon(Board b, char p) {
    for (int i = 0; i < 3; i++) {
        bool column = b[i][0] == p && b[i][1] == p && b[i][2] == p;
        bool row = b[0][i] == p && b[1][i] == p && b[2][i] == p;
        if (column || row) {
            return true;
        }
    }
    bool rising = b[0][0] == p && b[1][1] == p && b[2][2] == p;
    bool falling = b[0][2] == p && b[1][1] == p && b[2][0] == p;
    return rising || falling;
}

static char opponent(char p) {
    return p == 'x' ? 'o' : 'x';
}

static char *at(Board b, int square) {
    return &b[square / 3][square % 3];
}

/* An open square that completes a line for p, or NO_SQUARE. */
static int winning_square(Board b, char p) {
    for (int square = 0; square < SQUARES; square++) {
        if (*at(b, square) == OPEN) {
            *at(b, square) = p;
            bool wins = hasWon(b, p);
            *at(b, square) = OPEN;
            if (wins) {
                return square;
            }
        }
    }
    return NO_SQUARE;
}

static Move best_move(Board b, char p);

/* Tries each square that is allowed, and lets the opponent give the best reply. */
static Move search(Board b, char p) {
    int win = winning_square(b, p);
    if (win != NO_SQUARE) {
        return (Move){win, WIN};
    }
    int threat = winning_square(b, opponent(p));
    Move best = {NO_SQUARE, DRAW}; /* stands if the board is full */
    for (int square = 0; square < SQUARES; square++) {
        if (*at(b, square) == OPEN && (threat == NO_SQUARE || square == threat)) {
            *at(b, square) = p;
            int outcome = -best_move(b, opponent(p)).outcome;
            *at(b, square) = OPEN;
            if (best.square == NO_SQUARE || outcome > best.outcome) {
                best = (Move){square, outcome};
            }
        }
    }
    return best;
}

/* The board as p sees it, as a number in base 3: open, mine or theirs. */
static int position_number(Board b, char p) {
    int number = 0;
    for (int square = 0; square < SQUARES; square++) {
        char mark = *at(b, square);
        number = 3 * number + (mark == OPEN ? 0 : mark == p ? 1 : 2);
    }
    return number;
}

/* Many orders of moves lead to one position, so each is searched once and remembered. */
static Move best_move(Board b, char p) {
    static Move moves[BOARDS];
    static bool known[BOARDS];
    int position = position_number(b, p);
    if (!known[position]) {
        moves[position] = search(b, p);
        known[position] = true;
    }
    return moves[position];
}

Column *nextBoard(Board b, char p) {
    *at(b, best_move(b, p).square) = p;
    return b;
}
