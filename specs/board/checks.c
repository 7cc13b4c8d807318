/* Makes the inputs that are too many to list. Each generator starts with its smallest. */
#include "board.h"

#include <stdio.h>
#include <string.h>

enum { LARGEST_BOARD = 6, LARGE_GRID = 12 };

typedef struct {
    int n;
    int *rows[LARGE_GRID];
    int cells[LARGE_GRID][LARGE_GRID];
} Grid;

static void clear(Grid *grid, int n) {
    grid->n = n;
    for (int row = 0; row < LARGE_GRID; row++) {
        grid->rows[row] = grid->cells[row];
        for (int col = 0; col < LARGE_GRID; col++) {
            grid->cells[row][col] = '-';
        }
    }
}

/* Numbered grids */

/* No two elements are equal. Those of a large grid do not fit in a char. */
static int **numbered(Grid *grid, int rows, int cols) {
    int next = rows == LARGE_GRID || cols == LARGE_GRID ? 1001 : 1;
    clear(grid, rows);
    for (int i = 0; i < rows * cols; i++) {
        grid->cells[i / cols][i % cols] = next++;
    }
    return grid->rows;
}

static const int SIZES[] = {1, 2, 3, 4, 5, 6, LARGE_GRID};
enum { SIZE_COUNT = sizeof SIZES / sizeof *SIZES };

typedef void EmitSelection(int **array, int rows, int cols, int i);

static void each_index(EmitSelection *emit, int rows, int cols, bool of_rows) {
    Grid grid;
    for (int i = 0; i < (of_rows ? rows : cols); i++) {
        emit(numbered(&grid, rows, cols), rows, cols, i);
    }
}

static void each_shape(EmitSelection *emit, bool of_rows) {
    for (int longer = 0; longer < SIZE_COUNT; longer++) {
        for (int shorter = 0; shorter < longer; shorter++) {
            each_index(emit, SIZES[shorter], SIZES[longer], of_rows);
            each_index(emit, SIZES[longer], SIZES[shorter], of_rows);
        }
        each_index(emit, SIZES[longer], SIZES[longer], of_rows);
    }
}

void each_row(void (*emit)(int **array, int rows, int cols, int i)) {
    each_shape(emit, true);
}

void each_column(void (*emit)(int **array, int rows, int cols, int i)) {
    each_shape(emit, false);
}

void square_grids(void (*emit)(int **array, int n)) {
    Grid grid;
    for (int i = 0; i < SIZE_COUNT; i++) {
        emit(numbered(&grid, SIZES[i], SIZES[i]), SIZES[i]);
    }
}

/* Boards */

/* A board has 2n + 2 lines: its rows, its columns, the main diagonal and the counter diagonal. */
static int line_count(int n) {
    return 2 * n + 2;
}

/* The number, counted row by row, of the kth square of a line. */
static int line_square(int n, int line, int k) {
    if (line < 2 * n) {
        return line < n ? line * n + k : k * n + line - n;
    }
    return k * n + (line == 2 * n ? k : n - 1 - k);
}

static int *at(int **board, int n, int square) {
    return &board[square / n][square % n];
}

static bool has_line(int **board, int n, int mark) {
    for (int line = 0; line < line_count(n); line++) {
        int k = 0;
        while (k < n && *at(board, n, line_square(n, line, k)) == mark) {
            k++;
        }
        if (k == n) {
            return true;
        }
    }
    return false;
}

static int opponent(int mark) {
    return mark == 'x' ? 'o' : 'x';
}

bool at_most_one_winner(int **board, int n) {
    return !has_line(board, n, 'x') || !has_line(board, n, 'o');
}

typedef void EmitBoard(int **board, int n);

static void every_board(EmitBoard *emit, int n, int count) {
    Grid grid;
    clear(&grid, n);
    for (int code = 0; code < count; code++) {
        for (int square = 0, rest = code; square < n * n; square++, rest /= 3) {
            *at(grid.rows, n, square) = (unsigned char)"-xo"[rest % 3];
        }
        emit(grid.rows, n);
    }
}

/* An empty board, or a full one. Pairs of marks, shifted in each row, make no line from size 4. */
static void start_board(Grid *grid, int n, bool full) {
    clear(grid, n);
    for (int square = 0; full && square < n * n; square++) {
        *at(grid->rows, n, square) = (square / n + square % n / 2) % 2 ? 'o' : 'x';
    }
}

static void emit_with(EmitBoard *emit, Grid *grid, int square, int mark) {
    int *cell = at(grid->rows, grid->n, square), before = *cell;
    *cell = mark;
    emit(grid->rows, grid->n);
    *cell = before;
}

/* Each line for this player: whole, then spoilt in each of its squares. */
static void each_line(EmitBoard *emit, int n, bool full, int mark) {
    for (int line = 0; line < line_count(n); line++) {
        Grid grid;
        start_board(&grid, n, full);
        for (int k = 0; k < n; k++) {
            *at(grid.rows, n, line_square(n, line, k)) = mark;
        }
        emit(grid.rows, n);
        for (int k = 0; k < n; k++) {
            emit_with(emit, &grid, line_square(n, line, k), '-');
            emit_with(emit, &grid, line_square(n, line, k), opponent(mark));
        }
    }
}

/* Size 3 is left out, because it has a step of its own. */
void boards_of_other_sizes(void (*emit)(int **board, int n)) {
    every_board(emit, 1, 3);
    every_board(emit, 2, 3 * 3 * 3 * 3);
    for (int n = 4; n <= LARGEST_BOARD; n++) {
        Grid grid;
        start_board(&grid, n, false);
        emit(grid.rows, n);
        each_line(emit, n, false, 'x');
        each_line(emit, n, false, 'o');
        start_board(&grid, n, true);
        emit(grid.rows, n);
        for (int square = 0; square < n * n; square++) {
            emit_with(emit, &grid, square, '-');
        }
        each_line(emit, n, true, 'x');
        each_line(emit, n, true, 'o');
    }
}

/* Games */

typedef struct {
    Grid grid;
    int player, moves;
    char input[1024];
} Game;

static void start_game(Game *game, int n) {
    *game = (Game){.player = 'x'};
    clear(&game->grid, n);
}

static void type(Game *game, int row, int col) {
    size_t used = strlen(game->input);
    snprintf(game->input + used, sizeof game->input - used, "%d %d\n", row, col);
}

static void play(Game *game, int square) {
    int n = game->grid.n;
    type(game, square / n, square % n);
    *at(game->grid.rows, n, square) = game->player;
    game->player = opponent(game->player);
    game->moves++;
}

static bool is_over(Game *game) {
    int n = game->grid.n;
    return game->moves == n * n || has_line(game->grid.rows, n, opponent(game->player));
}

static bool is_on_line(int n, int line, int square) {
    return square == line_square(n, line, square / n) || square == line_square(n, line, square % n);
}

/* The player who aims at a line prefers its squares and the other avoids them. Short of that, a
 * player puts off winning, so that games run long. */
static int choose(Game *game, int line, int aiming) {
    int n = game->grid.n, best = 0, best_rank = -1;
    for (int square = 0; square < n * n; square++) {
        int *cell = at(game->grid.rows, n, square);
        if (*cell == '-') {
            *cell = game->player;
            bool suits = aiming && is_on_line(n, line, square) == (game->player == aiming);
            int rank = 2 * suits + !has_line(game->grid.rows, n, game->player);
            *cell = '-';
            best = rank > best_rank ? square : best;
            best_rank = rank > best_rank ? rank : best_rank;
        }
    }
    return best;
}

/* With nobody aiming, the board fills: a draw, or a win on the last square. */
static const char *whole_game(Game *game, int n, int line, int aiming) {
    start_game(game, n);
    while (!is_over(game)) {
        play(game, choose(game, line, aiming));
    }
    return game->input;
}

/* Numbers just out of range, a square taken by each player, and then the input ends. */
static const char *clumsy_game(Game *game, int n) {
    start_game(game, n);
    type(game, n, 0);
    type(game, 0, n);
    if (n > 1) {
        play(game, n - 1);
        type(game, 0, n - 1);
        play(game, n * n - 1);
        type(game, 0, n - 1);
    }
    return game->input;
}

void games_of_each_size(void (*emit)(int n, const char *input)) {
    Game game;
    for (int n = 1; n <= LARGEST_BOARD; n++) {
        emit(n, whole_game(&game, n, n - 1, 'x'));
        emit(n, whole_game(&game, n, line_count(n) - 1, 'o'));
        emit(n, clumsy_game(&game, n));
        emit(n, whole_game(&game, n, 0, 0));
    }
}
