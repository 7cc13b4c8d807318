# free_board frees the array of rows first.
# Scores: make_board=0
# From: plain
/^    free(board);/d
/^void free_board/a\    free(board);
