# Reads lines with a getline of its own, as older textbooks do.
# Scores: full
# From: plain
/^static bool read_move/i\
int getline(char text[], int limit) {\
    return fgets(text, limit, stdin) != NULL;\
}\

s/fgets(line, sizeof line, stdin) == NULL/!getline(line, sizeof line)/
