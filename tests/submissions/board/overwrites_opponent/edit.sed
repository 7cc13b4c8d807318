# The game lets a player take the other player's square.
# Scores: play_game=0 any_size=1.5
# From: plain
s/board\[row\]\[col\] == '-'/board[row][col] != player/
