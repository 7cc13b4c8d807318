/* What an assignment's headers let a student see. */
#pragma once

#include "spec/assignment.h"

typedef enum {
    ORIGIN_SYSTEM,
    ORIGIN_PROVIDED_HEADER,
    ORIGIN_SUBMITTED_HEADER, /* its names are agreed, but each student's structs may differ */
    ORIGIN_PROVIDED_SOURCE,
    ORIGIN_PUBLIC_CHECKS,
    ORIGIN_PRIVATE, /* the rest of the reference and of the checks */
} Origin;

/* Whose file this is, given its path as a compiler recorded it. */
Origin file_origin(const Assignment *assignment, const char *path);

/* The set of identifiers in the provided and submitted headers, which lives in the assignment's
 * arena. NULL if there is no such header. */
GHashTable *header_identifiers(const Assignment *assignment);
