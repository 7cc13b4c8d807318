#include <ctype.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "-l") != 0) {
        fputs("usage: words [-l]\n", stderr);
        return 2;
    }
    int words = 0;
    int lines = 0;
    for (int last = ' ', c = getchar(); c != EOF; last = c, c = getchar()) {
        words += isspace(last) && !isspace(c);
        lines += c == '\n';
    }
    printf(argc > 1 ? "%d lines\n" : "%d words\n", argc > 1 ? lines : words);
    return 0;
}
