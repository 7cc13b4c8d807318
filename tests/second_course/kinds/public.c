#include "kinds.h"
#include "tally.h"

#include <string.h>

int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void add_up(void *context, int value) {
    Tally *tally = context;
    tally->calls++;
    tally->sum += value;
}
