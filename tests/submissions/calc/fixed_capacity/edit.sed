# The array never grows.
# Scores: stack=2
# From: growing_array
s/s->size == s->capacity/0/
