#include "lists.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int sum(const int *list, int length) {
    return length == 0 ? 0 : list[0] + sum(list + 1, length - 1);
}

void select_col(int **array, int rows, int cols, int i, int *out) {
    for (int row = 0; row < rows && i < cols; row++) {
        out[row] = array[row][i];
    }
}

int **make_grid(int n) {
    int **grid = calloc((size_t)n, sizeof *grid);
    for (int row = 0; row < n; row++) {
        grid[row] = calloc((size_t)n, sizeof **grid);
    }
    return grid;
}

void free_grid(int **grid, int n) {
    for (int row = 0; row < n; row++) {
        free(grid[row]);
    }
    free(grid);
}

const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

int a_factor(int n) {
    int factor = 2;
    while (n % factor != 0) {
        factor++;
    }
    return factor;
}

double perimeter(const Polygon *polygon) {
    double total = 0;
    for (int i = 0; i < polygon->count; i++) {
        Point a = polygon->corners[i];
        Point b = polygon->corners[(i + 1) % polygon->count];
        total += hypot(a.x - b.x, a.y - b.y);
    }
    return total;
}

struct Stack {
    int items[16];
    int count;
};

Stack *stack_new(void) {
    return calloc(1, sizeof(Stack));
}

void stack_push(Stack *stack, int value) {
    stack->items[stack->count++] = value;
}

int stack_pop(Stack *stack) {
    return stack->items[--stack->count];
}

void stack_free(Stack *stack) {
    free(stack);
}

int main(int argc, char **argv) {
    if (argc > 1 && freopen(argv[1], "r", stdin) == NULL) {
        return 1;
    }
    int total = 0;
    for (int number = 0; scanf("%d", &number) == 1;) {
        total += number;
    }
    printf("total: %d\n", total);
    return 0;
}
