# A semicolon is missing in chain_add. The rest of that file still counts.
# Scores: chain=2
# From: tail_chains
s/added->entry = entry;/added->entry = entry/
