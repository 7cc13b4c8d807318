# nextBoard moves, but returns a copy of the board.
# Scores: legal_move=0 perfect_play=0
# From: win_block_first
/#include "ai.h"/a\#include <string.h>
s/^    return b;/    static Board copy;\n    return memcpy(copy, b, sizeof copy);/
