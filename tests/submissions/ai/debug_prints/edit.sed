# Prints on every call of hasWon.
# Scores: perfect_play=0
# From: win_block_first
/#include "ai.h"/a\#include <stdio.h>
/^bool hasWon/a\    printf("has %c won?", p);
