# The counter diagonal starts one column too far.
# Scores: diagonals=1
# From: plain
s/n - 1 - i/n - i/
