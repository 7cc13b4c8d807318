# Comments and a message in Latin-1.
# Scores: full
# From: plain
s|^bool all_equal|/* Tous \xe9gaux ? */\n&|
s/Somebody is already there./D\xe9j\xe0 pris./
