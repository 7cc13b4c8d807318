#include "public.h"

#include <stddef.h>

const char *is_a_factor(int n, int result, int expected_result) {
    return result == expected_result || (result > 1 && n % result == 0) ? NULL : REASON;
}
