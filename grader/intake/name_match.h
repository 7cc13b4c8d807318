/* How closely the name of a student's file matches a name that the assignment asks for. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The examples are for an assignment that asks for lab.c. */
typedef enum {
    NAME_EXACT,
    NAME_OTHER_CASE,      /* LAB.C */
    NAME_RESUBMITTED,     /* lab-2.c, lab (1).c */
    NAME_OTHER_EXTENSION, /* lab.c.txt, lab.cpp */
    NAME_UNRELATED,
} NameMatch;

/* If the name has a resubmission's suffix, sets `number`, which is higher for a later one. */
NameMatch name_match(const char *name, const char *wanted, uint64_t *number);

/* Paths that differ only in their numbers, such as v1/lab.c and v2/lab.c, are versions of one file.
 * The comparison puts versions together, the last first, and other paths in order of name. */
bool name_is_version(const char *a, const char *b);
int name_compare(const char *a, const char *b);
