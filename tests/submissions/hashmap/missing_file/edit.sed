# chain.c was not handed in. The later steps borrow its functions.
# Scores: chain=0
# From: tail_chains
# Without: chain.c
