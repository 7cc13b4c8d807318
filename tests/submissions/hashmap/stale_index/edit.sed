# map_put chooses the bucket before the map grows.
# Scores: change=1
# From: tail_chains
/size_t index = /d
s/^    Entry \*old = .*/    size_t index = map->hash(key) % map->capacity;\n&/
