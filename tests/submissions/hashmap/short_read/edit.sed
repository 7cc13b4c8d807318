# map_load does not notice a value that is cut short.
# Scores: load=2.9
# From: tail_chains
s/if (\(fread(&value, 4, 1, in)\).*/\1;/
