#include <stdio.h>
#include <string.h>
int count;
int count;
static total = 1;
int y1, index_of;
add(a, b) int a, b; { return a + b; }
int pow(int base, int power) { return power == 0 ? 1 : base * pow(base, power - 1); }
int same(void *a, void *b, int (*compare)(void *, void *)) { return compare(a, b) == 0; }
int differ(char *a, char *b) { return strcmp(a, b); }
nothing() { return; }
main() {
    char line[80];
    long address = line;
    unsigned *other = &count;
    gets(line);
    nothing();
    if (add(total, later()) == pow(2, 2) && same(line, address, differ) && *other == y1) {
        puts("ok");
    }
}
later() { return 3; }
