# Helpers called getline and remove, and a main of its own.
# Scores: perfect_play=0
# From: win_block_first
s/static bool complete/bool getline/
s/static void take_any/void remove/
s/complete(/getline(/g
s/take_any(/remove(/
$a\
\
int main(void) {\
    return hasWon((Board){"x  ", "x  ", "x  "}, 'x') ? 0 : 1;\
}
