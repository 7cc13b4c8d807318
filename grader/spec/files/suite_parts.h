/* What a cmocka group is made of. */
#pragma once

#include "base/file.h"
#include "yaml/yaml.h"

/* Where a suite's own files are compiled, so that none meets a student's of the same name. */
#define SUITE_FOLDER "cgrade-suite/"

typedef struct {
    const Node *group;
    const char *name; /* of the file that has `main`, for messages */
    /* Its sources, that one first, and then its files that they include. They lie side by side in
     * SUITE_FOLDER, and their #include lines have been changed to suit. */
    Files files;
    size_t source_count;
    Bytes content; /* of all those, one after another */
    Files data;    /* by their paths from the working folder, which may start with ../ */
    const char **only, **except; /* patterns for the names of tests; each ends with NULL */
    const char **flags;          /* macros for these sources alone; ends with NULL */
} SuiteParts;

/* Whether `only` and `except` leave the test of this name in. */
bool suite_takes(const SuiteParts *suite, const char *test);
