#pragma once

#include <stdint.h>

long power(int base, unsigned exponent);
int digit_sum(uint64_t n);
