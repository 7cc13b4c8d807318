# winner never looks at the counter diagonal.
# Scores: winner=1 any_size=0.5
# From: plain
/^    select_counter_diag(board/,+3d
