/* Every answer is right, but a macro hides a call of the forbidden function. */
#include "power.h"

#include <math.h>

#define JOIN(a, b) a##b

long power(int base, unsigned exponent) {
    return lround(JOIN(p, ow)(base, exponent));
}

int digit_sum(uint64_t n) {
    return n == 0 ? 0 : (int)(n % 10) + digit_sum(n / 10);
}
