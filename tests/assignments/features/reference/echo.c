#include "mirror.h"
#include "shared.h"

int main(int argc, char **argv) {
    if (argc > 2) {
        return complain("too many");
    }
    FILE *to = argc == 2 ? fopen(argv[1], "w") : stdout;
    pour(stdin, to);
    return fclose(to);
}
