# select_row copies a column.
# Scores: select_row_col=1
# From: plain
s/out\[c\] = array\[i\]\[c\]/out[c] = array[c][i]/
