/* The files of a group that is a cmocka suite, which spec_open() reads. */
#pragma once

#include "spec/assignment.h"

/* Adds the group's suite to the assignment's. */
bool suite_files_read(Assignment *assignment, const Node *group, GError **error);

/* Reads the group's `files`. `main` is the path, from the spec, of the suite's file with `main`. */
bool suite_data_read(Assignment *assignment, const char *main, SuiteParts *suite, GError **error);
