# hasWon is spelt haswon where it is defined.
# Scores: has_won=0 perfect_play=0
# From: win_block_first
s/^bool hasWon/bool haswon/
