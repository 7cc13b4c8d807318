#include <assert.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int calls;
int compare(const void *a, const void *b) { return calls++, *(int *)a - *(int *)b; }
int main(void) {
    int zero = 0, one = 1, list[3] = {1, 2, 3}, sum = 0, *none = NULL;
    int empty[zero], grid[zero][zero];
    char bytes[8] = {0, 1}, word[] = "a";
    double large = 1e30;
    assert(one << 31 == INT_MIN && -one << 1 == -2);
    memcpy(none, none, zero);
    qsort(none, zero, sizeof *none, compare);
    assert(none + zero == NULL && isinf(1.0 / zero) && sizeof empty + sizeof grid == 0);
    for (int *at = list + 2; at >= list; at--) {
        sum += *at;
    }
    assert(sum == 6 && *(int *)(bytes + 1) == 1 && memcmp(word, "hello", 5 * one) != 0);
    sum = (int)large;
    qsort(list, 2, sizeof *list, compare);
    assert(calls == 1);
    void *aligned = aligned_alloc(64, 10);
    assert(aligned != NULL);
    free(aligned);
    puts("ok");
}
