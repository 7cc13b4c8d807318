# select_main_diag is not there.
# Scores: diagonals=1
# From: plain
/^void select_main_diag/,/^}/d
