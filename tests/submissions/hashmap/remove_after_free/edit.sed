# map_remove frees the entry, and then hashes its key.
# Scores: change=2
# From: tail_chains
/chain_remove(.*gone);/{h;d}
/list_remove(.*gone);/G
