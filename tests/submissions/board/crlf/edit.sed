# Saved with CRLF line ends.
# Scores: full
# From: plain
s/$/\r/
