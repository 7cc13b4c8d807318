/* Lists, grids and a two-player game. Leave this file as it is: your work goes in board.c.
 *
 * An element is an int, so a list can hold both marks and numbers. '-' is an open square.
 * A grid is array[row][col], with row 0 at the top.
 * No function may change a list or grid that it is only given to read. */
#pragma once

#include <stdbool.h>

typedef enum { NO_WINNER = 0, X_WINS = 'x', O_WINS = 'o', DRAW = 'd' } Outcome;

/* True when no element is '-'. */
bool all_have_value(const int *list, int length);

/* True when the elements are all the same and none is '-'. */
bool all_equal(const int *list, int length);

/* Copies row i to out, which has room for cols elements. */
void select_row(int **array, int rows, int cols, int i, int *out);

/* Copies column i to out, which has room for rows elements. */
void select_col(int **array, int rows, int cols, int i, int *out);

/* Copies the diagonal from top left to bottom right of an n by n grid to out. */
void select_main_diag(int **array, int n, int *out);

/* Copies the diagonal from top right to bottom left of an n by n grid to out. */
void select_counter_diag(int **array, int n, int *out);

/* The owner of a full row, column or diagonal; else DRAW if the board is full; else NO_WINNER. */
Outcome winner(int **board, int n);

/* Prints the board. */
void display_board(int **board, int n);

/* Lets two people play one game on a 3 by 3 board. */
void play_game(void);

/* A new n by n board of '-', which the caller releases with free_board. */
int **make_board(int n);

/* Releases everything that make_board(n) allocated for this board. */
void free_board(int **board, int n);

/* Lets two people play one game on an n by n board, where a line of n wins. */
void play_game_n(int n);
