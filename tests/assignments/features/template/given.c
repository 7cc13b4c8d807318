#include "mirror.h"

void pour(FILE *from, FILE *to) {
    for (int c = getc(from); c != EOF; c = getc(from)) {
        putc(c, to);
    }
}
