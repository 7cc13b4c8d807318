# map_new does not look at what malloc returned.
# Scores: create=1
# From: tail_chains
/if (m == NULL)/,+1d
