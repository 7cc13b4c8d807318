#include "suspect.h"

int suspect(int n) {
    return 0;
}

int before(int n) {
    return 0;
}

int after(int n) {
    return 0;
}
