# Wins, else blocks, else prefers the centre, then corners, then edges.
# Scores: perfect_play=0
# From: win_block_first
/^static void take_any/,/^}/c\
static void take_any(Board b, char p) {\
    const char *order = "402681357";\
    while (b[(*order - '0') / 3][(*order - '0') % 3] != ' ') {\
        order++;\
    }\
    b[(*order - '0') / 3][(*order - '0') % 3] = p;\
}
