# list_append keeps the caller's string, and makes no copy.
# Scores: append=0
# From: shrinking
s/strdup(key)/(char *)key/
/free(mine);/d
