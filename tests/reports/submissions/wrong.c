/* Wrong answers. mean is right, and earns its point by borrowing. */
#include "lab.h"
#include <stdio.h>
#include <string.h>

int sum(int *list, int length) {
    int total = 0;
    for (int i = 1; i < length; i++)
        total += list[i];
    return total;
}

int mean(int *list, int length) {
    return length > 0 ? sum(list, length) / length : 0;
}

void flip(int **grid, int n) {
    for (int row = 0; row < n; row++)
        memmove(grid[row], grid[n - 1 - row], n * sizeof(int));
}

char *copy(const char *text) {
    printf("copying %s", text);
    return strndup(text, strlen(text) - 1);
}

void greet(const char *name) {
    printf("Hello,\u00a0%s! \n", name);
}

void ask(void) {
    int width, height;
    printf("Width? ");
    scanf("%d", &width);
    printf("Height? ");
    scanf("%d", &height);
    printf("The area is %d.\n", width + height);
}

int triple(int n) {
    return n * n + 2;
}
