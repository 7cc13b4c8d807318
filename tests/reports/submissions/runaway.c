/* Code that must be stopped, or that stops too soon. */
#include "lab.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int sum(int *list, int length) {
    int total = 0;
    for (int i = 0; i < length;) total |= list[i];
    return total;
}

int mean(int *list, int length) {
    return length == 0 ? 0 : (list[0] + mean(list, length)) / length;
}

void flip(int **grid, int n) {
    while (n > 0) grid[0] = memset(malloc(1 << 24), 0, 1 << 24);
}

char *copy(const char *text) {
    sleep(60);
    return strdup(text);
}

void greet(const char *name) {
    while (*name) printf("Hello, %s!\n", name);
}

void ask(void) {
    puts("Goodbye.");
    exit(0);
}

int triple(int n) {
    return 3 * n;
}
