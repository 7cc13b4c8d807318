# map_free frees the links and forgets the entries.
# Scores: create=1
# From: tail_chains
/list_clear(&map->order);/d
