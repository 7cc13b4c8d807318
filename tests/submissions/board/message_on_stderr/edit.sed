# Tells of a taken square on standard error.
# Scores: full
# From: plain
s/printf("Somebody/fprintf(stderr, "Somebody/
