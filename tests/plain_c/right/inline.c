#include <stdio.h>
inline int bare(int n) { return n == 0 ? 0 : 1 + bare(n - 1); }
extern inline int external(void) { return 1; }
static inline int own(void) { return 1; }
int inline late(void) { return 1; }
int main(void) { puts(bare(3) == external() + own() + late() ? "ok" : "no"); }
