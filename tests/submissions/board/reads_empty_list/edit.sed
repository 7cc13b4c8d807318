# all_equal reads list[0] of an empty list.
# Scores: all_equal=0
# From: plain
s/return all_have_value(list, length);/return list[0] != '-';/
