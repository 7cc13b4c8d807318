# It always takes the first open square.
# Scores: must_win=0 must_block=0 perfect_play=0
# From: win_block_first
s/if (!complete(b, p, p) && !complete(b, other, p))/if (true)/
