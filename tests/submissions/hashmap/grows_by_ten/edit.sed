# The map grows by ten buckets at a time, which takes quadratic time.
# Scores: speed=1
# From: shrinking
s/4 \* map->capacity/map->capacity + 10/
