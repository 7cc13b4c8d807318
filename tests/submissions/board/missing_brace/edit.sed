# The loop of select_main_diag is never closed.
# Scores: diagonals=1
# From: plain
/out\[i\] = array\[i\]\[i\];/{n;d}
