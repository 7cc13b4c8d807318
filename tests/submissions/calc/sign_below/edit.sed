# The minus sign stays in the denominator. The later steps borrow fraction_make.
# Scores: lowest_terms=0
# From: growing_array
/if (den < 0)/d
s/b = den;/b = abs(den);/
