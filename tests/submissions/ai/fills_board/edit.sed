# With nothing to win or block, it takes every open square.
# Scores: legal_move=0 perfect_play=0
# From: win_block_first
/^            return;/d
