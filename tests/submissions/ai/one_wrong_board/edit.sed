# hasWon is wrong on one single board.
# Scores: has_won=3
# From: kept_table
s/return three(mask(b, p));/return three(mask(b, p)) \&\& !(mask(b, 'x') == 0x1c7 \&\& mask(b, 'o') == 0x28);/
