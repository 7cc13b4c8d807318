// On line 4, your code asked for an impossible amount of memory, and got NULL. Is the size negative?
#include <stdlib.h>
int main(int count, char **words) {
    int *list = malloc(-count * sizeof *list);
    return *list = 0;
}
