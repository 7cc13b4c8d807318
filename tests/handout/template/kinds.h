#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    char name[8];
    float weight;
} Item;

typedef struct {
    Item *items;
    int count;
} Bag;

typedef struct Link {
    int value;
    struct Link *next;
} Link;

int twice(int n); /* provided */

void flip(int rows, int cols, int grid[rows][cols], int **out);
Bag heavy(const Bag *bag, double least);
void bag_free(Bag bag);
void push(Link **head, int value);
Link *same_list(Link *head);
void shout(char *text, size_t size);
const char *find(const char *text, char c);
uint64_t negate(int64_t result, bool title);
double divide(double a, double b);
char *copy_file(void);
void print_byte(int code);
int factor(int n);
