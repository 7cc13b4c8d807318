# hasWon has = for == on a diagonal, and so changes the board.
# Scores: has_won=0 perfect_play=0
# From: win_block_first
s/&& b\[2\]\[2\] == p/\&\& (b[2][2] = p)/
