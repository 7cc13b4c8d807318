# A semicolon is missing in select_col.
# Scores: select_row_col=1
# From: plain
s/out\[r\] = array\[r\]\[i\];/out[r] = array[r][i]/
