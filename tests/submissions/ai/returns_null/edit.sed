# nextBoard moves, but returns no board.
# Scores: legal_move=0
# From: kept_table
s/^    return b;/    return NULL;/
