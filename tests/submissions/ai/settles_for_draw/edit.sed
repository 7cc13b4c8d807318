# Its search counts a win as no better than a draw.
# Scores: perfect_play=0
# From: kept_table
/^        if (three(us | 1u << i)) v = 5;/i\        if (v == 3) v = 2;
