#include "lists.h"

int sum(const int *list, int length) {
    /* TODO: replace these lines with a loop that adds up the elements. */
    (void)list;
    (void)length;
    return 0;
}

void reverse(int *list, int length) {
    /* TODO: swap the first element with the last, and so on inwards. */
    (void)list;
    (void)length;
}
