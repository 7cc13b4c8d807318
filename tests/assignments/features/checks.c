#include <stddef.h>
#include <string.h>

void inputs(void (*emit)(char **args, const char *input)) {
    emit((char *[]){NULL}, "one");
    emit((char *[]){NULL}, "two");
}

const char *echoes(const char *input, const char *output) {
    return strcmp(input, output) == 0 ? NULL : "That is not the input.";
}
