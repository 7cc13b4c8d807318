#include "kinds.h"

#include <errno.h>

int secret_order(const void *a, const void *b) {
    return a < b;
}

const char *sets_edom(int n, int error_number) {
    return n % 2 == 0 || error_number == EDOM ? NULL : "errno is not EDOM.";
}

const char *orders_numbers(const Shelf *shelf_after) {
    bool does = shelf_after->compare != NULL && shelf_after->compare(&(int){1}, &(int){2}) < 0;
    return does ? NULL : "1 does not come before 2.";
}
