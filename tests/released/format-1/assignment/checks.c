#include <stddef.h>

const char *is_a_factor(int n, int result) {
    return result > 1 && n % result == 0 ? NULL : "That is not a factor above 1.";
}
