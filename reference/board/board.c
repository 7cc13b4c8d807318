#include "board.h"

#include <stdio.h>
#include <stdlib.h>

#define OPEN '-'

bool all_have_value(const int *list, int length) {
    for (int i = 0; i < length; i++) {
        if (list[i] == OPEN) {
            return false;
        }
    }
    return true;
}

bool all_equal(const int *list, int length) {
    for (int i = 0; i < length; i++) {
        if (list[i] == OPEN || list[i] != list[0]) {
            return false;
        }
    }
    return true;
}

void select_row(int **array, int rows, int cols, int i, int *out) {
    (void)rows;
    for (int col = 0; col < cols; col++) {
        out[col] = array[i][col];
    }
}

void select_col(int **array, int rows, int cols, int i, int *out) {
    (void)cols;
    for (int row = 0; row < rows; row++) {
        out[row] = array[row][i];
    }
}

void select_main_diag(int **array, int n, int *out) {
    for (int row = 0; row < n; row++) {
        out[row] = array[row][row];
    }
}

void select_counter_diag(int **array, int n, int *out) {
    for (int row = 0; row < n; row++) {
        out[row] = array[row][n - 1 - row];
    }
}

/* X_WINS and O_WINS are the marks themselves, so any square of a full line names its owner. */
Outcome winner(int **board, int n) {
    int line[n]; // NOLINT(clang-analyzer-core.VLASize): a board has at least one square
    bool full = true;
    for (int i = 0; i < n; i++) {
        select_row(board, n, n, i, line);
        if (all_equal(line, n)) {
            return (Outcome)line[0];
        }
        select_col(board, n, n, i, line);
        if (all_equal(line, n)) {
            return (Outcome)line[0];
        }
        full = full && all_have_value(line, n);
    }
    select_main_diag(board, n, line);
    if (all_equal(line, n)) {
        return (Outcome)line[0];
    }
    select_counter_diag(board, n, line);
    if (all_equal(line, n)) {
        return (Outcome)line[0];
    }
    return full ? DRAW : NO_WINNER;
}

static void display_rule(int n) {
    for (int col = 0; col < n; col++) {
        printf("-----%c", col < n - 1 ? '+' : '\n');
    }
}

void display_board(int **board, int n) {
    for (int row = 0; row < n; row++) {
        if (row > 0) {
            display_rule(n);
        }
        for (int col = 0; col < n; col++) {
            printf("  %c%s", board[row][col], col < n - 1 ? "  |" : "\n");
        }
    }
}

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
        if (board[row][col] == OPEN) {
            board[row][col] = player;
            player = player == 'x' ? 'o' : 'x';
        } else {
            printf("That square is taken.\n");
        }
    }
}

void play_game(void) {
    int top[] = {OPEN, OPEN, OPEN};
    int middle[] = {OPEN, OPEN, OPEN};
    int bottom[] = {OPEN, OPEN, OPEN};
    int *board[] = {top, middle, bottom};
    play_on(board, 3);
}

/* A game cannot go on without its board, so running out of memory ends the program. */
static void *allocate(int count, size_t size) {
    void *block = calloc((size_t)count, size);
    if (block == NULL) {
        abort();
    }
    return block;
}

int **make_board(int n) {
    int **board = allocate(n, sizeof *board);
    for (int row = 0; row < n; row++) {
        board[row] = allocate(n, sizeof *board[row]);
        for (int col = 0; col < n; col++) {
            board[row][col] = OPEN;
        }
    }
    return board;
}

void free_board(int **board, int n) {
    for (int row = 0; row < n; row++) {
        free(board[row]);
    }
    free(board);
}

void play_game_n(int n) {
    int **board = make_board(n);
    play_on(board, n);
    free_board(board, n);
}
