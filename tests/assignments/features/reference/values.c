#include "mirror.h"
#include "shared.h"

#include <string.h>
#include <zlib.h>

#if __STDC_VERSION__ != 199901L
#error The spec asks for C99.
#endif

int complain(const char *text) {
    fputs(text, stderr);
    return 2;
}

double same(double x) {
    return x;
}

void keep(int *list, int n) {
    (void)list, (void)n;
}

unsigned long checksum(const char *text) {
    return crc32(0, (const Bytef *)text, (uInt)strlen(text)) + BASE;
}
