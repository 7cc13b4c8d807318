/* A computer player. Leave this file as it is: your work goes in ai.c.
 *
 * A square is b[x][y], as on a graph, and holds 'x', 'o' or ' '. The player p is 'x' or 'o'.
 *
 *     b[0][2]  b[1][2]  b[2][2]
 *     b[0][1]  b[1][1]  b[2][1]
 *     b[0][0]  b[1][0]  b[2][0]
 */
#pragma once

#include <stdbool.h>

typedef char Column[3];
typedef Column Board[3];

/* True when p has a full row, column or diagonal. The board is left as it is. */
bool hasWon(Board b, char p);

/* Makes one move for p on b, and returns b. The game on b is not over yet. */
Column *nextBoard(Board b, char p);
