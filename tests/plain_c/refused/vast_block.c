// On line 4, your code asked for 32768 GB of memory at once, and got NULL.
#include <stdlib.h>
int main(void) {
    char *block = malloc(1UL << 45);
    return block == NULL;
}
