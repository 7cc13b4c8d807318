#include "doctor.h"

int right(int n) {
    return n;
}

int wrong(int n) {
    return n;
}

int overrun(int n) {
    return n;
}

int overflow(int n) {
    return n;
}

int leaky(int n) {
    return n;
}

int misspelt(int n) {
    return n;
}
