/* Stops at a NUL. */
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *from = argc == 3 ? fopen(argv[1], "rb") : NULL;
    FILE *to = from != NULL ? fopen(argv[2], "wb") : NULL;
    if (to == NULL) {
        return 1;
    }
    for (int c = getc(from); c > 0; c = getc(from)) {
        putc(c, to);
    }
    fclose(from);
    return fclose(to) != 0;
}
