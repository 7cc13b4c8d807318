// Your code wrote outside an array
#include <stdlib.h>
int main(void) {
    char *block = malloc(1000000001);
    return block[1000000001] = 0;
}
