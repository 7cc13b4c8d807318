# chain_remove works, but with a loop.
# Scores: chain=2
# From: shrinking
s/^bool chain_remove.*/&\n  while (*chain \&\& (*chain)->entry != entry) chain = \&(*chain)->next;/
s/return \*chain && chain_remove.*/return false;/
