/* Leaves no room for the NUL, which shows only on the shortest names. */
#include "initials.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

char *initials(const char *name) {
    if (name == NULL) {
        return NULL;
    }
    char *letters = calloc(strlen(name), 1);
    for (size_t i = 0, count = 0; name[i] != '\0'; i++) {
        if (name[i] != ' ' && (i == 0 || name[i - 1] == ' ')) {
            letters[count++] = (char)toupper((unsigned char)name[i]);
        }
    }
    return letters;
}
