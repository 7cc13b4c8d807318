# map_load does not close the file when it fails.
# Scores: load=1.1
# From: tail_chains
/on failure/d
