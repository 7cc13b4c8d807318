# The game calls exit(0) when it is over.
# Scores: play_game=0 any_size=1
# From: plain
/^            announce(outcome);/a\            exit(0);
