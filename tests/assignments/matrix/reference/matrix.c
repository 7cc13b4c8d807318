#include "matrix.h"

void multiply(int **a, int **b, int n, int m, int p, int **product) {
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < p; col++) {
            product[row][col] = 0;
            for (int k = 0; k < m; k++) {
                product[row][col] += a[row][k] * b[k][col];
            }
        }
    }
}
