#include "matrix.h"

void multiply(int **a, int **b, int n, int m, int p, int **product) {
    (void)a, (void)b, (void)n, (void)m, (void)p, (void)product;
}
