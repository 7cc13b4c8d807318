#include <stddef.h>
#include <string.h>

void inputs(void (*emit)(char **args, const char *input)) {
    emit((char *[]){NULL}, "one");
    emit((char *[]){"f", "g", NULL}, "two");
}

const char *echoes(char **args, const char *input, const char *output, int result) {
    if (args[0] != NULL) {
        return result == 2 && args[2] == NULL ? NULL : "Two arguments are too many.";
    }
    return strcmp(input, output) == 0 ? NULL : "That is not the input.";
}
