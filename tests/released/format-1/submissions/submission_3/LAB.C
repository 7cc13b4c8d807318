#include "lab.h"
#include <stdio.h>
#include <stdlib.h>

int sum(const int *list, int length) {
    puts("adding");
    return list[length];
}
int mean(const int *list, int length) { return sum(list, length) / length; }
void greet(int n) { printf("hullo %d\n", n); }
int factor(int n) {
    int unused;
    return malloc(1) ? n : 0;
}
int half(int n) { return m / 2; }
