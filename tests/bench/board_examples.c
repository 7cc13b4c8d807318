/* The examples of the `board` sheet, as a course would write them for a unit-test framework. */
#include "../../student_template/board/board.h"
#include "frameworks.h"

#include <string.h>

#define INTS(...) ((int[]){__VA_ARGS__})

static int *square[] = {INTS(1, 2, 3), INTS(4, 5, 6), INTS(7, 8, 9)};
static int *tall[] = {INTS(1, 2), INTS(3, 4), INTS(5, 6), INTS(7, 8)};
static int *large[] = {INTS(1, 2, 3, 4), INTS(5, 6, 7, 8), INTS(9, 10, 11, 12),
                       INTS(13, 13, 15, 16)};
static int out[4];

#define GIVES(call, ...) (call, memcmp(out, INTS(__VA_ARGS__), sizeof INTS(__VA_ARGS__)) == 0)

static Outcome winner_of(const char *picture) {
    int squares[9];
    for (int i = 0; i < 9; i++) {
        squares[i] = (unsigned char)picture[i + i / 3];
    }
    return winner((int *[]){squares, squares + 3, squares + 6}, 3);
}

#define EXAMPLES(CASE)                                                                             \
    CASE(have_marks, all_have_value(INTS('x', 'o', 'x'), 3))                                       \
    CASE(have_negative, all_have_value(INTS(-1), 1))                                               \
    CASE(have_gap, !all_have_value(INTS(1, '-', 2, 'o', 8, 10), 6))                                \
    CASE(have_empty, all_have_value(out, 0))                                                       \
    CASE(equal_three, all_equal(INTS('x', 'x', 'x'), 3))                                           \
    CASE(equal_mixed, !all_equal(INTS('x', 'o', 'o'), 3))                                          \
    CASE(equal_open, !all_equal(INTS('-', '-', '-'), 3))                                           \
    CASE(equal_empty, all_equal(out, 0))                                                           \
    CASE(equal_five, all_equal(INTS('x', 'x', 'x', 'x', 'x'), 5))                                  \
    CASE(first_row, GIVES(select_row(square, 3, 3, 0, out), 1, 2, 3))                              \
    CASE(last_row, GIVES(select_row(square, 3, 3, 2, out), 7, 8, 9))                               \
    CASE(first_col, GIVES(select_col(square, 3, 3, 0, out), 1, 4, 7))                              \
    CASE(last_col, GIVES(select_col(square, 3, 3, 2, out), 3, 6, 9))                               \
    CASE(tall_col, GIVES(select_col(tall, 4, 2, 1, out), 2, 4, 6, 8))                              \
    CASE(main_diag, GIVES(select_main_diag(square, 3, out), 1, 5, 9))                              \
    CASE(counter_diag, GIVES(select_counter_diag(square, 3, out), 3, 5, 7))                        \
    CASE(large_diag, GIVES(select_main_diag(large, 4, out), 1, 6, 11, 16))                         \
    CASE(nobody, winner_of("---/---/---") == NO_WINNER)                                            \
    CASE(row_win, winner_of("xxx/---/---") == X_WINS)                                              \
    CASE(diagonal_win, winner_of("o--/-o-/--o") == O_WINS)                                         \
    CASE(column_win, winner_of("--x/--x/--x") == X_WINS)                                           \
    CASE(draw, winner_of("xox/xoo/oxx") == DRAW)                                                   \
    CASE(unfinished, winner_of("xox/xoo/o-x") == NO_WINNER)

DEFINE_SUITE
