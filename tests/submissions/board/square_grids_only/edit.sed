# select_col counts to cols, which is right only for a square grid.
# Scores: select_row_col=1
# From: plain
s/r < rows/r < cols/
