// past the end of list
#include <stdlib.h>
int compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }
int main(void) {
    int list[3] = {0};
    qsort(list, sizeof list, sizeof *list, compare);
}
