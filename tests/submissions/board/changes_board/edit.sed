# winner clears a square of the board that it is only given to read.
# Scores: winner=0 any_size=0.5
# From: plain
s/^    return full_rows == n/    board[0][0] = '-';\n&/
