#include "private.h"

#include <stddef.h>

const char *is_least_factor(int n, int result) {
    return result == (n % 2 == 0 ? 2 : n) ? NULL : SECRET_REASON;
}
