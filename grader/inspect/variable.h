#pragma once

#include <stdbool.h>

typedef struct {
    const char *name;
    const char *text;      /* on one line; a ? stands for what was never written */
    bool is_unwritten;     /* all of it */
    bool lacks_terminator; /* it holds or points to characters that no '\0' ends */
} Variable;
