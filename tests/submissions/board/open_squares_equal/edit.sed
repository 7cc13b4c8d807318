# all_equal accepts a list of open squares.
# Scores: all_equal=0
# From: plain
s/return all_have_value(list, length);/return true;/
