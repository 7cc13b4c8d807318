#include "suspect.h"

int suspect(int n) {
    return 2 * n; /* model answer */
}

int before(int n) {
    return n + 1;
}

int after(int n) {
    return n - 1;
}
