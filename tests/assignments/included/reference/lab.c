#include "lab.h"

static int square(int n) {
    return n * n;
}

static int distance(int a, int b) {
    return a > b ? a - b : b - a;
}

int twice(int n) {
    return 2 * n;
}

int four_times(int n) {
    return twice(twice(n));
}

int next_ticket(void) {
    static int last;
    return ++last;
}
