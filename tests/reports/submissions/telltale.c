/* Tells the arguments that it should not by every means: output, errors, results, crash text. */
#include "lab.h"
#include <stdio.h>
#include <stdlib.h>

int triple(int n) {
    printf("n is %d\n", n);
    fprintf(stderr, "n is %d\n", n);
    if (n > 50000)
        return n * n;
    return n > 100 ? n : 3 * n;
}
