# hasWon never looks at the falling diagonal.
# Scores: has_won=0 perfect_play=0
# From: win_block_first
/b\[0\]\[2\] == p && b\[1\]\[1\]/,+2d
