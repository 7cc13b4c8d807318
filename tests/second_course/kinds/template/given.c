#include "kinds.h"

int by_number(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}
