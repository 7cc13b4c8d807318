#include "lab.h"

int sum(const int *list, int length) { return -1; }
int mean(const int *list, int length) { return -1; }
void greet(int n) {}
int factor(int n) { return -1; }
int half(int n) { return -1; }
