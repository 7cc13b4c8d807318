#include "power.h"

/* Does not call pow(): a mention in a comment is fine. */
long power(int base, unsigned exponent) {
    return exponent == 0 ? 1 : base * power(base, exponent - 1);
}

int digit_sum(uint64_t n) {
    return n == 0 ? 0 : (int)(n % 10) + digit_sum(n / 10);
}
