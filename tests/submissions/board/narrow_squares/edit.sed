# display_board has one space on each side of a mark.
# Scores: display_board=0 any_size=0.5
# From: plain
s/"  %c  "/" %c "/
