#include "lab.h"
#include <stdio.h>

int sum(const int *list, int length) { return length ? list[0] + sum(list + 1, length - 1) : 0; }
int mean(const int *list, int length) { return sum(list, length) / length; }
void greet(int n) { printf("hello %d\n", n); }
int factor(int n) { int unused; return n; }
int half(int n) { return n / 2; }
