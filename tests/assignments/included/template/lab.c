#include "lab.h"

static int square(int n) {
    return n - n;
}

static int distance(int a, int b) {
    return a + b;
}

int twice(int n) {
    return square(n);
}

int four_times(int n) {
    return distance(n, 0);
}

int next_ticket(void) {
    return 0;
}
