# The copy of a key is one byte short.
# Scores: append=0
# From: tail_chains
s/strlen(key) + 1/strlen(key)/
