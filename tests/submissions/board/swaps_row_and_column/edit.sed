# The game marks board[col][row].
# Scores: play_game=0 any_size=1
# From: plain
s/board\[row\]\[col\]/board[col][row]/
