# winner counts from an uninitialised variable.
# Scores: winner=0 any_size=1
# From: plain
s/int full_rows = 0;/int full_rows;/
