/* Overruns of an argument, a local, a row, an allocation and a global; then misuse of free. */
#include "lab.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sum(int *list, int length) {
    int total = 0;
    for (int i = 0; i <= length; i++)
        total += list[i];
    return total;
}

static void fill(int *to, const int *from, int length) {
    for (int i = 0; i < length; i++)
        to[i] = from[i];
}

int mean(int *list, int length) {
    int sorted[2] = {0};
    fill(sorted, list, length);
    return sorted[length / 2];
}

void flip(int **grid, int n) {
    for (int col = 0; col < n; col++)
        grid[1][col - 1] = grid[0][col];
}

char *copy(const char *text) {
    char *made = malloc(strlen(text));
    for (size_t i = 0; i <= strlen(text); i++)
        made[i] = text[i];
    return made;
}

char line[8];

void greet(const char *name) {
    char *at = line;
    while (*name)
        *at++ = *name++, *at++ = ' ';
}

static void discard(int *number) {
    free(number);
}

void ask(void) {
    int *width = calloc(1, sizeof *width);
    discard(width);
    printf("The area is %d.\n", *width);
}

int triple(int n) {
    int *number = malloc(sizeof *number);
    discard(number);
    free(number);
    return 3 * n;
}
