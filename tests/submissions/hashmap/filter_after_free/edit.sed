# map_remove_if reads next from the entry that it has removed.
# Scores: callbacks=1
# From: tail_chains
/Entry \*following/d
s/e = following/e = e->next/
