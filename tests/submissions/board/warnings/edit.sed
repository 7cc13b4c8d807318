# Compiles with several warnings.
# Scores: full
# From: plain
/(void)/{/play_game/!d}
/^Outcome winner/a\    int unused;
s/for (int c = 0; c < cols; c++)/for (unsigned c = 0; c < cols; c++)/
