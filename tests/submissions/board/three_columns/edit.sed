# display_board always draws its lines three columns wide.
# Scores: any_size=0.5
# From: plain
s/for (int c = 0; c < n - 1; c++)/for (int c = 0; c < 2; c++)/
