#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
int table[100000000];
void touch(int *a, int *b) { *a = *b = 1; }
int depth(int n) {
    int a, b;
    touch(&a, &b);
    return n == 0 ? 0 : a * b + depth(n - 1);
}
int local(void) {
    char bytes[7 << 20];
    return bytes[5] = 1;
}
int main(void) {
    char *block = malloc(1 << 30), *zeros = calloc(1 << 30, 2);
    block[(1 << 30) - 1] = table[99999999] = 1;
    free(block);
    assert(zeros[12345] == 0 && malloc(1UL << 45) == NULL && calloc(1UL << 40, 1UL << 40) == NULL);
    free(zeros);
    block = calloc(2, 1);
    assert(realloc(block, 1UL << 45) == NULL);
    block[1] = 7;
    block = realloc(realloc(block, 1 << 30), 2);
    assert(block[1] == 7 && depth(120000) == 120000 && local());
    free(block);
    puts("ok");
}
