# It wins if it can, but never blocks.
# Scores: must_block=0 perfect_play=0
# From: win_block_first
s/ && !complete(b, other, p)//
