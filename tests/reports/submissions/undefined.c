/* Undefined behaviour, crashes and a leak. */
#include "lab.h"
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sum(int *list, int length) {
    int total;
    for (int i = 0; i < length; i++)
        total += list[i];
    return total;
}

int mean(int *list, int length) {
    int total = length > 0 ? list[0] + list[1] + list[2] : 0;
    return total / length;
}

void flip(int **grid, int n) {
    int *spare = n > 9 ? grid[0] : NULL;
    *spare = grid[0][0];
}

char *copy(const char *text) {
    char *draft = strdup(text);
    return strdup(draft);
}

void greet(const char *name) {
    printf("Hello, ");
    char *fixed = "world";
    fixed[0] = name[0];
}

void ask(void) {
    int width = 0;
    scanf("%d", &width);
    assert(width > 10);
}

int triple(int n) {
    return n * 1500000000 / 500000000;
}
