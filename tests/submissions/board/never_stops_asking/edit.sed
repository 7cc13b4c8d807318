# The game asks for ever once the input has ended.
# Scores: play_game=0 any_size=1
# From: plain
/if (!read_move/{n;s/return/continue/}
