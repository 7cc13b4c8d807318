# map_put leaves the entry in the list when there is no memory for its link.
# Scores: change=3
# From: tail_chains
/list_remove(&map->order, added);/d
