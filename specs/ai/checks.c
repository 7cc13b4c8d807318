/* Which positions the assignment defines, and which moves are right in them.
 * A player's squares are a set: bit 3 * x + y stands for b[x][y]. */
#include "ai.h"

#include <stdio.h>

typedef unsigned Squares;
enum { ALL_SQUARES = 0777 };
enum { LOSS = -1, DRAW, WIN };

static char opponent(char p) {
    return p == 'x' ? 'o' : 'x';
}

static Squares squares_of(Board b, char mark) {
    Squares found = 0;
    for (int i = 0; i < 9; i++) {
        found |= (Squares)(b[i / 3][i % 3] == mark) << i;
    }
    return found;
}

static bool has_line(Squares held) {
    static const Squares LINES[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    for (int i = 0; i < 8; i++) {
        if ((held & LINES[i]) == LINES[i]) {
            return true;
        }
    }
    return false;
}

static Squares winning_squares(Board b, char p) {
    Squares held = squares_of(b, p), open = squares_of(b, ' '), found = 0;
    for (Squares square = 1; square < ALL_SQUARES; square <<= 1) {
        if ((open & square) && has_line(held | square)) {
            found |= square;
        }
    }
    return found;
}

/* How the game ends, with best play, for the player whose turn it is. */
static int outcome(Squares mine, Squares theirs) {
    static unsigned char known[ALL_SQUARES + 1][ALL_SQUARES + 1]; /* the outcome + 2, or 0 */
    if (known[mine][theirs]) {
        return known[mine][theirs] - 2;
    }
    if (has_line(theirs)) {
        return LOSS;
    }
    int best = (mine | theirs) == ALL_SQUARES ? DRAW : LOSS;
    for (Squares square = 1; square < ALL_SQUARES; square <<= 1) {
        if (!((mine | theirs) & square)) {
            int reached = -outcome(theirs, mine | square);
            best = reached > best ? reached : best;
        }
    }
    known[mine][theirs] = (unsigned char)(best + 2);
    return best;
}

/* Filters */

bool at_most_one_winner(Board b) {
    return !has_line(squares_of(b, 'x')) || !has_line(squares_of(b, 'o'));
}

/* Either player may have started, so p has made as many moves as the opponent, or one fewer. */
bool is_turn_of_p(Board b, char p) {
    Squares mine = squares_of(b, p), theirs = squares_of(b, opponent(p));
    int behind = __builtin_popcount(theirs) - __builtin_popcount(mine);
    return (behind == 0 || behind == 1) && (mine | theirs) != ALL_SQUARES && !has_line(mine) &&
           !has_line(theirs);
}

bool p_can_win(Board b, char p) {
    return is_turn_of_p(b, p) && winning_squares(b, p);
}

bool p_must_block(Board b, char p) {
    return is_turn_of_p(b, p) && !winning_squares(b, p) && winning_squares(b, opponent(p));
}

/* Checks */

static char reason[256];
#define REFUSE(...) (snprintf(reason, sizeof reason, __VA_ARGS__), reason)

/* The x and y of the first of these squares, for "b[%d][%d]". */
#define PLACE(squares) __builtin_ctz(squares) / 3, __builtin_ctz(squares) % 3

static Squares changes(Board before, Board after) {
    Squares found = 0;
    for (int i = 0; i < 9; i++) {
        found |= (Squares)(before[i / 3][i % 3] != after[i / 3][i % 3]) << i;
    }
    return found;
}

const char *is_one_move(Board b, char p, Board b_after) {
    Squares changed = changes(b, b_after), overwritten = changed & ~squares_of(b, ' ');
    if (!changed) {
        return REFUSE("No square of b changed. One open square must become '%c'.", p);
    }
    if (overwritten) {
        return REFUSE("b[%d][%d] was already taken, and you changed it.", PLACE(overwritten));
    }
    if (__builtin_popcount(changed) > 1) {
        return REFUSE("%d squares changed, but a move changes only one.",
                      __builtin_popcount(changed));
    }
    if (!(changed & squares_of(b_after, p))) {
        return REFUSE("You changed b[%d][%d], but not to '%c', whose turn it is.", PLACE(changed),
                      p);
    }
    return NULL;
}

const char *wins_at_once(Board b, char p, Board b_after) {
    const char *illegal = is_one_move(b, p, b_after);
    if (illegal || has_line(squares_of(b_after, p))) {
        return illegal;
    }
    return REFUSE("%c could have won at once at b[%d][%d], but took b[%d][%d].", p,
                  PLACE(winning_squares(b, p)), PLACE(changes(b, b_after)));
}

const char *blocks_a_line(Board b, char p, Board b_after) {
    const char *illegal = is_one_move(b, p, b_after);
    Squares move = changes(b, b_after), threats = winning_squares(b, opponent(p));
    if (illegal || (move & threats)) {
        return illegal;
    }
    return REFUSE("%c had to block at b[%d][%d], where %c wins next, but took b[%d][%d].", p,
                  PLACE(threats), opponent(p), PLACE(move));
}

const char *gives_nothing_away(Board b, char p, Board b_after) {
    const char *illegal = is_one_move(b, p, b_after);
    if (illegal) {
        return illegal;
    }
    Squares mine = squares_of(b, p), theirs = squares_of(b, opponent(p));
    Squares move = changes(b, b_after), better = 1;
    int possible = outcome(mine, theirs), reached = -outcome(theirs, mine | move);
    if (reached == possible) {
        return NULL;
    }
    while (((mine | theirs) & better) || -outcome(theirs, mine | better) != possible) {
        better <<= 1;
    }
    return REFUSE("By taking b[%d][%d], %c could have made sure of %s. After b[%d][%d], %c can "
                  "force %s.",
                  PLACE(better), p, possible == WIN ? "a win" : "a draw", PLACE(move), opponent(p),
                  reached == LOSS ? "a win" : "a draw");
}
