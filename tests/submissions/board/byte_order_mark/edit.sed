# Saved with a byte-order mark.
# Scores: full
# From: plain
1s/^/\xef\xbb\xbf/
