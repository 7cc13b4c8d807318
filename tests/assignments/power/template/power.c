#include "power.h"

/* Do not call pow(): a mention in a comment is fine. */
long power(int base, unsigned exponent) {
    (void)base, (void)exponent;
    return 0;
}

int digit_sum(uint64_t n) {
    (void)n;
    return 0;
}
