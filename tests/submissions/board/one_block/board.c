// One allocation for a whole board, a loop of its own, and play_game as play_game_n(3).
// Scores: full
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "board.h"

bool all_have_value(const int *list, int length)
{
	return length == 0 || (*list != '-' && all_have_value(list + 1, length - 1));
}

bool all_equal(const int *list, int length)
{
	if (length < 2)
		return all_have_value(list, length);
	return list[0] == list[1] && all_equal(list + 1, length - 1);
}

void select_row(int **array, int rows, int cols, int i, int *out)
{
	memcpy(out, array[i], cols * sizeof *out);
}

void select_col(int **array, int rows, int cols, int i, int *out)
{
	while (rows--)
		*out++ = (*array++)[i];
}

void select_main_diag(int **array, int n, int *out)
{
	while (n--)
		out[n] = array[n][n];
}

void select_counter_diag(int **array, int n, int *out)
{
	while (n--)
		*out++ = (*array++)[n];
}

static int walk(int **board, int n, int r, int c, int dr, int dc)
{
	int first = board[r][c];

	while (n--)
		if (board[r + n * dr][c + n * dc] != first)
			return 0;
	return first == '-' ? 0 : first;
}

Outcome winner(int **board, int n)
{
	int owner = walk(board, n, 0, 0, 1, 1) | walk(board, n, 0, n - 1, 1, -1);
	int open = 0;

	for (int i = 0; i < n; i++) {
		owner |= walk(board, n, i, 0, 0, 1) | walk(board, n, 0, i, 1, 0);
		open |= !all_have_value(board[i], n);
	}
	return owner ? owner : open ? NO_WINNER : DRAW;
}

void display_board(int **board, int n)
{
	putchar('\n');
	for (int r = 0; r < n; r++) {
		for (int c = 0; r && c < n; c++)
			fputs(c == n - 1 ? "-----\n" : "-----+", stdout);
		for (int c = 0; c < n; c++)
			printf(c ? "  |  %c" : "  %c", board[r][c]);
		putchar('\n');
	}
	putchar('\n');
}

int **make_board(int n)
{
	int **board = malloc(n * sizeof(int *) + n * n * sizeof(int));
	int *cells = (int *)(board + n);

	for (int i = 0; i < n * n; i++)
		cells[i] = '-';
	for (int r = 0; r < n; r++)
		board[r] = cells + r * n;
	return board;
}

void free_board(int **board, int n)
{
	free(board);
}

void play_game_n(int n)
{
	int **board = make_board(n);
	char *line = NULL;
	size_t size = 0;
	int turn = 0, r, c;

	display_board(board, n);
	while (!winner(board, n)) {
		char player = "xo"[turn % 2];

		printf("Player %c, enter row and column: \n", player);
		if (getline(&line, &size, stdin) < 0)
			goto done;
		if (sscanf(line, "%d %d", &r, &c) != 2 || r < 0 || c < 0 || r >= n || c >= n) {
			printf("Enter two numbers from 0 to %d.\n", n - 1);
		} else if (board[r][c] != '-') {
			printf("Player %c has that square. Player %c, enter another.\n", board[r][c], player);
		} else {
			board[r][c] = player;
			turn++;
			display_board(board, n);
		}
	}
	if (winner(board, n) == DRAW)
		puts("It's a draw!");
	else
		printf("Player %c wins!\n", winner(board, n));
done:
	free(line);
	free_board(board, n);
}

void play_game(void)
{
	play_game_n(3);
}
