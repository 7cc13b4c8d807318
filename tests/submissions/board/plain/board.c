// The template, filled in step by step.
// Scores: full
#include "board.h"

#include <stdio.h>
#include <stdlib.h>

bool all_have_value(const int *list, int length) {
    for (int i = 0; i < length; i++) {
        if (list[i] == '-') {
            return false;
        }
    }
    return true;
}

bool all_equal(const int *list, int length) {
    for (int i = 1; i < length; i++) {
        if (list[i] != list[0]) {
            return false;
        }
    }
    return all_have_value(list, length);
}

void select_row(int **array, int rows, int cols, int i, int *out) {
    (void)rows;
    for (int c = 0; c < cols; c++) {
        out[c] = array[i][c];
    }
}

void select_col(int **array, int rows, int cols, int i, int *out) {
    (void)cols;
    for (int r = 0; r < rows; r++) {
        out[r] = array[r][i];
    }
}

void select_main_diag(int **array, int n, int *out) {
    for (int i = 0; i < n; i++) {
        out[i] = array[i][i];
    }
}

void select_counter_diag(int **array, int n, int *out) {
    for (int i = 0; i < n; i++) {
        out[i] = array[i][n - 1 - i];
    }
}

Outcome winner(int **board, int n) {
    int line[n];
    int full_rows = 0;
    for (int i = 0; i < n; i++) {
        select_row(board, n, n, i, line);
        if (all_equal(line, n)) {
            return line[0];
        }
        if (all_have_value(line, n)) {
            full_rows++;
        }
        select_col(board, n, n, i, line);
        if (all_equal(line, n)) {
            return line[0];
        }
    }
    select_main_diag(board, n, line);
    if (all_equal(line, n)) {
        return line[0];
    }
    select_counter_diag(board, n, line);
    if (all_equal(line, n)) {
        return line[0];
    }
    return full_rows == n ? DRAW : NO_WINNER;
}

void display_board(int **board, int n) {
    for (int r = 0; r < n; r++) {
        for (int c = 0; c < n; c++) {
            printf("  %c  ", board[r][c]);
            if (c < n - 1) {
                printf("|");
            }
        }
        printf("\n");
        if (r < n - 1) {
            for (int c = 0; c < n - 1; c++) {
                printf("-----+");
            }
            printf("-----\n");
        }
    }
}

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
        if (board[row][col] == '-') {
            board[row][col] = player;
            player = player == 'x' ? 'o' : 'x';
        } else {
            printf("Somebody is already there.\n");
        }
    }
}

void play_game(void) {
    int top[] = {'-', '-', '-'};
    int middle[] = {'-', '-', '-'};
    int bottom[] = {'-', '-', '-'};
    int *board[] = {top, middle, bottom};
    play_on(board, 3);
}

int **make_board(int n) {
    int **board = malloc(n * sizeof(int *));
    for (int r = 0; r < n; r++) {
        board[r] = malloc(n * sizeof(int));
        for (int c = 0; c < n; c++) {
            board[r][c] = '-';
        }
    }
    return board;
}

void free_board(int **board, int n) {
    for (int r = 0; r < n; r++) {
        free(board[r]);
    }
    free(board);
}

void play_game_n(int n) {
    int **board = make_board(n);
    play_on(board, n);
    free_board(board, n);
}
