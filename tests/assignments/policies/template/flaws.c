#include "flaws.h"

int warns(int n) {
    return -n;
}

int leaks(int n) {
    return -n;
}

int overruns(int n) {
    return -n;
}
