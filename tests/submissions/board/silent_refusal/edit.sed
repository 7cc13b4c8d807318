# A taken square gets no message.
# Scores: play_game=0 any_size=1.5
# From: plain
/Somebody is already/d
