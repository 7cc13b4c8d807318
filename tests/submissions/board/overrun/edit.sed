# all_have_value reads one element too many.
# Scores: all_have_value=0
# From: plain
/^bool all_have_value/,/^}/s/i < length/i <= length/
s/return all_have_value(list, length);/return length == 0 || list[0] != '-';/
