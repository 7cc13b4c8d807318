#pragma once

int before(int n);  /* n + 1 */
int suspect(int n); /* 2n */
int after(int n);   /* n - 1 */
