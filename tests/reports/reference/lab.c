#include "lab.h"

#include <stdio.h>
#include <string.h>

int sum(int *list, int length) {
    int total = 0;
    for (int i = 0; i < length; i++) {
        total += list[i];
    }
    return total;
}

int mean(int *list, int length) {
    return length > 0 ? sum(list, length) / length : 0;
}

void flip(int **grid, int n) {
    for (int row = 0; row < n / 2; row++) {
        for (int col = 0; col < n; col++) {
            int kept = grid[row][col];
            grid[row][col] = grid[n - 1 - row][col];
            grid[n - 1 - row][col] = kept;
        }
    }
}

char *copy(const char *text) {
    return strdup(text);
}

void greet(const char *name) {
    printf("Hello, %s!\n", name);
}

void ask(void) {
    int width = 0;
    int height = 0;
    printf("Width? ");
    scanf("%d", &width);
    printf("Height? ");
    scanf("%d", &height);
    printf("The area is %d.\n", width * height);
}

int triple(int n) {
    return 3 * n;
}
