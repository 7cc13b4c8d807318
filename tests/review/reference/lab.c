#include "lab.h"

int sum(const int *list, int length) {
    int total = 0;
    for (int i = 0; i < length; i++) {
        total += list[i];
    }
    return total;
}

int twice(int n) {
    return 2 * n;
}
