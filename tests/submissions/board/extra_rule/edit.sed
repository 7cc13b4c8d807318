# display_board draws a line under the last row too.
# Scores: display_board=0 any_size=1.5
# From: plain
s/if (r < n - 1)/if (r < n)/
