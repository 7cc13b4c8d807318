# display_board calls a function that does not exist.
# Scores: display_board=0 any_size=0.5
# From: plain
s/printf("|")/print("|")/
