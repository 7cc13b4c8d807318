# Right, but leaves the bonus functions as the template has them.
# Scores: make_board=0 any_size=1
# From: plain
/^int \*\*make_board/,$c\
int **make_board(int n) {\
    return NULL;\
}\
\
void free_board(int **board, int n) {\
}\
\
void play_game_n(int n) {\
}
