# play_game_n keeps its board in a global, and never frees it.
# Scores: any_size=1.5
# From: plain
s/^    int \*\*board = make_board(n);/    static int **board;\n    board = make_board(n);/
/^    free_board(board, n);/d
