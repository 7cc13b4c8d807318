# winner calls a full board a draw before it looks at the diagonals.
# Scores: winner=1 any_size=1.25
# From: plain
/^    select_main_diag(board/i\
    if (full_rows == n) {\
        return DRAW;\
    }
