# list_append leaks the entry when there is no memory for its key.
# Scores: append=1
# From: tail_chains
/no key/d
