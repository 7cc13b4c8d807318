# list_remove leaves the next entry's prev pointing at freed memory.
# Scores: unlink=1
# From: tail_chains
/if (entry->next) entry->next->prev/d
