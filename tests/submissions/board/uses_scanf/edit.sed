# Reads with scanf, which leaves the end of the last line unread.
# Scores: full
# From: plain
s/fgets(line, sizeof line, stdin) == NULL/scanf(" %255[^\\n]", line) != 1/
