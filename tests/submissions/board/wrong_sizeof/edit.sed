# make_board allocates n ints for n pointers.
# Scores: make_board=0
# From: plain
s/sizeof(int \*)/sizeof(int)/
