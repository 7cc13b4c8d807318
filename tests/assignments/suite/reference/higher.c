#include "higher.h"

void map(int *values, int count, int (*change)(int)) {
    for (int i = 0; i < count; i++) {
        values[i] = change(values[i]);
    }
}

int count_if(const int *values, int count, int (*test)(int)) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += test(values[i]) != 0;
    }
    return found;
}
