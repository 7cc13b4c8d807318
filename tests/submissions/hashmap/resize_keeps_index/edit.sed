# map_resize takes each hash modulo the old capacity.
# Scores: resize=1
# From: tail_chains
s/e->key) % capacity/e->key) % map->capacity/
