# nextBoard moves, but has no return statement.
# Scores: legal_move=0 perfect_play=0
# From: win_block_first
/^    return b;/d
