#include "keys.h"
#include <stdio.h>
#include <stdlib.h>

int twice(int n) { return two() * n; }
void bump(int *n) { ++*n; }
int corner(int **grid, int cols, int rows) { return grid[0][0]; }
int last(Bag bag) { return bag.items[bag.count - 1]; }
const char *rest(const char *text) { return text + 1; }
void *box(int n) { int *b = malloc(sizeof *b); *b = n; return b; }
int unbox(void *b) { return *(int *)b; }

int main(int argc, char **argv) {
    printf("%s %c\n%d\n", argv[1], getchar(), twice(1));
    fputs("e", stderr);
    FILE *in = fopen("in", "r"), *out = fopen("out", "w");
    if (in != NULL) {
        fputc(fgetc(in), out);
        fclose(in);
    }
    fclose(out);
    return 0;
}
