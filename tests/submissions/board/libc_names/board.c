// Helpers and globals named like the C library's, counted marks, and rows cut from one block.
// Scores: full
#include "board.h"
#include <stdio.h>
#include <stdlib.h>

int time;
char signal;

int index(const int *list, int length, int wanted) {
  for (int i = 0; i < length; i++)
    if (list[i] == wanted) return i;
  return -1;
}

int count(const int *list, int length, int wanted) {
  int found = 0;
  for (int i = 0; i < length; i++) found += list[i] == wanted;
  return found;
}

bool all_have_value(const int *list, int length) { return index(list, length, '-') < 0; }

bool all_equal(const int *list, int length) {
  return length == 0 || (list[0] != '-' && count(list, length, list[0]) == length);
}

void select_row(int **array, int rows, int cols, int i, int *out) {
  for (int k = 0; k < cols; k++) out[k] = array[i][k];
}

void select_col(int **array, int rows, int cols, int i, int *out) {
  for (int k = 0; k < rows; k++) out[k] = array[k][i];
}

void select_main_diag(int **array, int n, int *out) {
  for (int k = 0; k < n; k++) out[k] = array[k][k];
}

void select_counter_diag(int **array, int n, int *out) {
  for (int k = 0; k < n; k++) out[k] = array[k][n - k - 1];
}

void read(int **board, int n, int which, int *line) {
  if (which < n) select_row(board, n, n, which, line);
  else if (which < 2 * n) select_col(board, n, n, which - n, line);
  else if (which == 2 * n) select_main_diag(board, n, line);
  else select_counter_diag(board, n, line);
}

Outcome winner(int **board, int n) {
  int *line = malloc(n * sizeof *line);
  Outcome result = DRAW;
  for (int which = 0; which < 2 * n + 2; which++) {
    read(board, n, which, line);
    if (all_equal(line, n)) {
      result = line[0] == 'x' ? X_WINS : O_WINS;
      break;
    }
    if (!all_have_value(line, n)) result = NO_WINNER;
  }
  free(line);
  return result;
}

void write(const int *row, int n) {
  for (int c = 0; c < n; c++) printf("%s  %c  ", c ? "|" : "", row[c]);
}

void display_board(int **board, int n) {
  write(board[0], n);
  for (int r = 1; r < n; r++) {
    for (int c = 0; c < n; c++) printf("%c-----", c ? '+' : '\n');
    printf("\n");
    write(board[r], n);
  }
}

int **make_board(int n) {
  int **board = calloc(n, sizeof *board);
  board[0] = calloc(n * n, sizeof **board);
  for (int i = 0; i < n * n; i++) board[0][i] = '-';
  for (int r = 1; r < n; r++) board[r] = board[r - 1] + n;
  return board;
}

void free_board(int **board, int n) {
  free(*board);
  free(board);
}

bool round(int **board, int n) {
  char text[80];
  int r, c;
  signal = time % 2 ? 'o' : 'x';
  display_board(board, n);
  printf("\nPlayer %c, enter row and column: ", signal);
  if (!fgets(text, sizeof text, stdin)) return false;
  if (sscanf(text, "%d%d", &r, &c) < 2 || r < 0 || r >= n || c < 0 || c >= n)
    printf("Enter two numbers from 0 to %d.\n", n - 1);
  else if (board[r][c] != '-') printf("Taken!");
  else board[r][c] = signal, time++;
  return true;
}

void play_game_n(int n) {
  int **board = make_board(n);
  time = 0;
  while (winner(board, n) == NO_WINNER && round(board, n)) continue;
  if (winner(board, n) != NO_WINNER) {
    display_board(board, n);
    printf(winner(board, n) == DRAW ? "\nIt's a draw!" : "\nPlayer %c wins!", signal);
  }
  free_board(board, n);
}

void play_game(void) { play_game_n(3); }
