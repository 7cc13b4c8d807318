#include "initials.h"

#include <stddef.h>

char *initials(const char *name) {
    (void)name;
    return NULL;
}
