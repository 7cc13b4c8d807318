#pragma once

/* `a` is n by m, `b` is m by p, and `product` is n by p. */
void multiply(int **a, int **b, int n, int m, int p, int **product);
