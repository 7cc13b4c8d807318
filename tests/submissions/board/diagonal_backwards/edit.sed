# The counter diagonal starts at the bottom left.
# Scores: diagonals=1
# From: plain
s/array\[i\]\[n - 1 - i\]/array[n - 1 - i][i]/
