#include "lists.h"

int sum(const int *list, int length) {
    int total = 0;
    for (int i = 0; i < length; i++) {
        total += list[i];
    }
    return total;
}

void reverse(int *list, int length) {
    for (int i = 0; i < length / 2; i++) {
        int first = list[i];
        list[i] = list[length - 1 - i];
        list[length - 1 - i] = first;
    }
}
