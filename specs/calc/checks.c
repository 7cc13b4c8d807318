#include "calc.h"

#include <stdbool.h>

bool has_denominator(int den) {
    return den != 0;
}

static bool is_reduced(Fraction f) {
    for (int divisor = 2; divisor <= f.den; divisor++) {
        if (f.num % divisor == 0 && f.den % divisor == 0) {
            return false;
        }
    }
    return true;
}

bool are_reduced(Fraction a, Fraction b) {
    return is_reduced(a) && is_reduced(b);
}
