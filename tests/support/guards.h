/* Runs a program on a machine that seems to lack some protections. They are taken away from the
 * outside, as a container would, so cgrade needs no switch for it. */
#pragma once

#include "support/test.h"

typedef enum {
    WITHOUT_LANDLOCK = 1,
    WITHOUT_SECCOMP = 2,
    WITHOUT_USERS = 4, /* root cannot switch to another user */
    WITHOUT_ANY = 7,
} Without;

/* `without` is any combination of the above. */
Run run_without(unsigned without, const char *const *argv);

bool machine_has_landlock(void);
