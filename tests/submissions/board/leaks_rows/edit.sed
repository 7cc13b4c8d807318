# free_board frees the array of rows, but not the rows.
# Scores: make_board=0
# From: plain
/^void free_board/{n;N;N;d}
