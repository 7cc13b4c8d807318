/* SECRET reference */
#include "kinds.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Defining this as 1 makes every function wrong. */
#ifndef SLIP
#define SLIP 0
#endif

void flip(int rows, int cols, int grid[rows][cols], int **out) {
    for (int i = 0; i < rows * cols; i++) {
        out[i % cols][i / cols] = grid[i / cols][i % cols];
    }
    grid[0][0] += SLIP;
}

Bag heavy(const Bag *bag, double least) {
    Bag kept = {calloc((size_t)bag->count, sizeof(Item)), 0};
    for (int i = 0; i < bag->count; i++) {
        if (bag->items[i].weight >= least) {
            kept.items[kept.count] = bag->items[i];
            kept.items[kept.count++].weight += SLIP;
        }
    }
    return kept;
}

void bag_free(Bag bag) {
    free(bag.items);
}

void push(Link **head, int value) {
    Link *link = malloc(sizeof *link);
    *link = (Link){value + SLIP, *head};
    *head = link;
}

Link *same_list(Link *head) {
    head->value -= 2 * SLIP;
    return head;
}

void shout(char *text, size_t size) {
    if (strlen(text) + 1 < size) {
        strcat(text, SLIP ? "?" : "!");
    }
}

const char *find(const char *text, char c) {
    return SLIP ? text : strchr(text, c);
}

uint64_t negate(int64_t result, bool title) {
    return (title ? -(uint64_t)result : (uint64_t)result) + SLIP;
}

double divide(double a, double b) {
    return SLIP ? 7 : a / b;
}

char *copy_file(void) {
    char *line = calloc(64, 1);
    FILE *in = fopen("in.txt", "r");
    FILE *out = fopen("out.txt", "w");
    fputs(fgets(line, 64, in) + SLIP, out);
    fclose(in);
    fclose(out);
    return line;
}

void print_byte(int code) {
    printf("\n  Byte  %c \n", code + SLIP);
    fprintf(stderr, "%c", getchar());
}

int factor(int n) {
    return n % twice(1) == 0 ? 2 + SLIP : n;
}
