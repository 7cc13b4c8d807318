/* A syntax error, a missing function, a link error, and an edited header. */
#include "lab.h"
#include <stdio.h>
#include <string.h>

int sum(int *list, int length) {
    int total = 0;
    for (int i = 0; i < length; i++)
        total += list[i]
    return total;
}

int mean(int *list, int length) {
    return length > 0 ? sum(list, length) / length : 0;
}

void flipp(int **grid, int n) {
    grid[0][0] = n;
}

char *duplicate(const char *text);

char *copy(const char *text) {
    return duplicate(text);
}

void greet(const char *name) {
    int unused;
    printf("Hello, %s!\n", name);
}

void ask(void) {
    printf("The area is %d.\n", area);
}

int triple(int n) {
    return 3 * n;
}
