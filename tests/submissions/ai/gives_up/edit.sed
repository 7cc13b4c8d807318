# It plays perfectly, but does not block once the game is lost.
# Scores: must_block=0
# From: kept_table
/else if (three(them/d
