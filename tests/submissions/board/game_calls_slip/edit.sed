# make_board leaves its squares 0, and play_game calls it through play_game_n.
# Scores: make_board=0
# From: plain
/^int \*\*make_board/,/^}/s/'-'/0/
/^void play_game(/,/^}/c\
void play_game(void) {\
    play_game_n(3);\
}
