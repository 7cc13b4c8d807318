/* The functions that the examples of docs/spec.md call. The tests take the spec from there. */
#pragma once

typedef struct {
    double x, y;
} Point;

typedef struct {
    int count;
    Point *corners;
} Polygon;

typedef struct Stack Stack;

int sum(const int *list, int length);
void select_col(int **array, int rows, int cols, int i, int *out);
int **make_grid(int n);
void free_grid(int **grid, int n);
const char *skip_spaces(const char *text);
int a_factor(int n);
double perimeter(const Polygon *polygon);
Stack *stack_new(void);
void stack_push(Stack *stack, int value);
int stack_pop(Stack *stack);
void stack_free(Stack *stack);
