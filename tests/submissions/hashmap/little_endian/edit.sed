# map_save writes values in the machine's byte order.
# Scores: save=0.8
# From: tail_chains
s/htonl(e->value)/e->value/
