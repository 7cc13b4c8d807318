# The game is drawn after n * n tries, even if some were taken squares.
# Scores: play_game=0 any_size=1.5
# From: plain
/^static void play_on/,/^}/s/while (true)/for (int tries = 0;; tries++)/
s/Outcome outcome = winner(board, n);/&\n        if (outcome == NO_WINNER \&\& tries == n * n) {\n            outcome = DRAW;\n        }/
