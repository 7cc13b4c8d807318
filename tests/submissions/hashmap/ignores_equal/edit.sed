# chain_find compares with strcmp.
# Scores: chain=2
# From: tail_chains
s/equal(key, chain->entry->key)/strcmp(key, chain->entry->key) == 0/
