# Debug prints, with and without a newline, in all but display_board.
# Scores: full
# From: plain
/^bool all_equal/a\    printf("  length %d", length);
/^void select_col(/a\    fprintf(stderr, "column %d\\n", i);
/^Outcome winner/a\    printf("looking for a winner\\n");
/^int \*\*make_board/a\    printf("making");
/^void free_board/a\    printf("freeing\\n");
/board\[row\]\[col\] = player;/a\            printf("Player %c took %d %d", player, row, col);
