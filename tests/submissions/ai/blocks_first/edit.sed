# It blocks even when it could win.
# Scores: must_win=0 perfect_play=0
# From: win_block_first
s/!complete(b, p, p) && !complete(b, other, p)/!complete(b, other, p) \&\& !complete(b, p, p)/
