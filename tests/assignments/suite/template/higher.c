#include "higher.h"

void map(int *values, int count, int (*change)(int)) {
    (void)values, (void)count, (void)change;
}

int count_if(const int *values, int count, int (*test)(int)) {
    (void)values, (void)count, (void)test;
    return -1;
}
