#include "kinds.h"

#include <errno.h>

int secret_order(const void *a, const void *b) {
    return a < b;
}

const char *sets_edom(int n, int error_number) {
    return n % 2 == 0 || error_number == EDOM ? NULL : "errno is not EDOM.";
}
