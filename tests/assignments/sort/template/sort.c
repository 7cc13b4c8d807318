#include "sort.h"

void sort(int *values, size_t count) {
    (void)values;
    (void)count;
}
