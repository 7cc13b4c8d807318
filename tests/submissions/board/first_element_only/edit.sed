# all_have_value returns from the first turn of its loop.
# Scores: all_have_value=0
# From: plain
/^bool all_have_value/,/^}/s/^        }$/        } else {\n            return true;\n        }/
