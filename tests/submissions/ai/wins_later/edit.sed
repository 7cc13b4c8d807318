# It plays perfectly, but sees no need to win at once.
# Scores: must_win=0
# From: kept_table
s/v = 5;/v = 3;/
s/else if (three(them | 1u << i))/else if (v == 1 \&\& three(them | 1u << i) \&\& value(us, them) == 1)/
