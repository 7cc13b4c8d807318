/* Right, and within the limit of each call, but too slow for all of them. */
#include "lab.h"
#include <unistd.h>

int sum(int *list, int length) {
    int total = 0;
    for (int i = 0; i < length; i++)
        total += list[i];
    usleep(100000);
    return total;
}
