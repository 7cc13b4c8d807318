# make_board points every row at the same array.
# Scores: make_board=0
# From: plain
s/board\[r\] = malloc/board[r] = r > 0 ? board[0] : malloc/
/^void free_board/,/^}/s/r < n/r < 1/
