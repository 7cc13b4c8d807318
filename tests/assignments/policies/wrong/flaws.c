#include "flaws.h"

#include <stdlib.h>

int warns(int n) {
    int unused;
    return n;
}

int leaks(int n) {
    volatile int *copy = malloc(sizeof *copy);
    *copy = n;
    return *copy;
}

int overruns(int n) {
    volatile char *bytes = calloc((size_t)n, 1);
    char past = bytes[n];
    free((void *)bytes);
    return n + 0 * past;
}
