# play_game_n never frees its board.
# Scores: any_size=1
# From: plain
/^    free_board(board, n);/d
