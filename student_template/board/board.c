/* Lists, grids and a two-player game. README.md has the steps; `make grade` checks your work.
 *
 * A line such as `(void)list;` only keeps the compiler quiet about a parameter that is not used
 * yet. Delete it when you write the function. */
#include "board.h"

#include <stdio.h>
#include <stdlib.h>

/* Step 1. Look at list[0] to list[length - 1]. Return true if none of them is '-'.
 * An empty list has no '-' in it. */
bool all_have_value(const int *list, int length) {
    (void)list, (void)length;
    return false; // TODO
}

/* Step 2. Return true if the elements are all the same and none is '-'.
 * That is true of an empty list, but take care: it has no list[0] to read. */
bool all_equal(const int *list, int length) {
    (void)list, (void)length;
    return false; // TODO
}

/* Step 3. Copy row i, from left to right, to out[0], out[1], ...
 * The grid need not be square. Does a row have `rows` elements, or `cols`? */
void select_row(int **array, int rows, int cols, int i, int *out) {
    (void)array, (void)rows, (void)cols, (void)i, (void)out;
    // TODO
}

/* Step 3. Copy column i, from top to bottom, to out. */
void select_col(int **array, int rows, int cols, int i, int *out) {
    (void)array, (void)rows, (void)cols, (void)i, (void)out;
    // TODO
}

/* Step 4. Copy the diagonal that runs from the top left to the bottom right to out. */
void select_main_diag(int **array, int n, int *out) {
    (void)array, (void)n, (void)out;
    // TODO
}

/* Step 4. Copy the diagonal that runs from the top right to the bottom left to out. */
void select_counter_diag(int **array, int n, int *out) {
    (void)array, (void)n, (void)out;
    // TODO
}

/* Step 5. Return X_WINS or O_WINS if that player has a full row, column or diagonal;
 * else DRAW if no square is open; else NO_WINNER.
 * Declare `int line[n];`, select each line into it, and test it with steps 1 and 2. */
Outcome winner(int **board, int n) {
    (void)board, (void)n;
    return NO_WINNER; // TODO
}

/* Step 6. Print the board like this. printf's %c prints an int as a character.
 *
 *   x  |  o  |  x
 * -----+-----+-----
 *   x  |  o  |  o
 * -----+-----+-----
 *   o  |  -  |  x
 */
void display_board(int **board, int n) {
    (void)board, (void)n;
    // TODO
}

/* read_move and announce are finished. Keep their wording, which the grader looks for. */

/* Asks until a line holds a row and a column of an n by n board. False at the end of input. */
static bool read_move(int player, int n, int *row, int *col) {
    while (true) {
        char line[256];
        char extra;
        printf("Player %c, enter row and column: ", player);
        fflush(stdout);
        if (fgets(line, sizeof line, stdin) == NULL) {
            return false;
        }
        if (sscanf(line, "%9d %9d %c", row, col, &extra) == 2 && *row >= 0 && *row < n &&
            *col >= 0 && *col < n) {
            return true;
        }
        printf("Enter two numbers from 0 to %d.\n", n - 1);
    }
}

static void announce(Outcome outcome) {
    if (outcome == DRAW) {
        printf("It's a draw!\n");
    } else {
        printf("Player %c wins!\n", outcome);
    }
}

/* Step 7. Plays one game on a board that starts empty. Finish the loop. */
static void play_on(int **board, int n) {
    int player = 'x';
    while (true) {
        Outcome outcome = winner(board, n);
        display_board(board, n);
        if (outcome != NO_WINNER) {
            announce(outcome);
            return;
        }
        int row, col;
        if (!read_move(player, n, &row, &col)) {
            return;
        }

        // TODO: If board[row][col] is open, mark it for this player and change player.
        //       If it is taken, say so in your own words and change nothing.
    }
}

void play_game(void) {
    int top[] = {'-', '-', '-'};
    int middle[] = {'-', '-', '-'};
    int bottom[] = {'-', '-', '-'};
    int *board[] = {top, middle, bottom};
    play_on(board, 3);
}

/* Step 8 (bonus). Use malloc to make an n by n board with '-' in every square.
 * A board is an array of n pointers, each to its own row of n ints. */
int **make_board(int n) {
    (void)n;
    return NULL; // TODO
}

/* Step 8 (bonus). Free every block that make_board allocated for this board. */
void free_board(int **board, int n) {
    (void)board, (void)n;
    // TODO
}

/* Step 9 (bonus). Make an n by n board, play on it, and free it.
 * Check that winner and display_board use n, and not the number 3. */
void play_game_n(int n) {
    (void)n;
    // TODO
}
