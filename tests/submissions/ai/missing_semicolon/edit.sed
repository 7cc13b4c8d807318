# A semicolon is missing in hasWon.
# Scores: has_won=0 perfect_play=0
# From: win_block_first
/^bool hasWon/,/^}/s/return false;/return false/
