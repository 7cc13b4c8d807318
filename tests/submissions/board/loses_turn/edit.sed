# A player who picks a taken square loses the turn.
# Scores: play_game=0 any_size=1.5
# From: plain
/Somebody is already/a\            player = player == 'x' ? 'o' : 'x';
