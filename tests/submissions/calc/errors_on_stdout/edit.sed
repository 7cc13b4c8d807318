# Errors are printed on standard output.
# Scores: calculator=2
# From: growing_array
s/fprintf(stderr, /printf(/
