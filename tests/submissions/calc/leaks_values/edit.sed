# stack_free forgets the array, which costs points only in that step.
# Scores: stack=0
# From: growing_array
/free(s->values);/d
