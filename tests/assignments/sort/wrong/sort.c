/* Compares as unsigned, so only the sample with negative numbers notices. */
#include "sort.h"

void sort(int *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        for (size_t j = i; j > 0 && (unsigned)values[j - 1] > (unsigned)values[j]; j--) {
            int moved = values[j];
            values[j] = values[j - 1];
            values[j - 1] = moved;
        }
    }
}
