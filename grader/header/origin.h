/* What an assignment's headers let a student see. */
#pragma once

#include "base/file.h"

typedef enum {
    ORIGIN_SYSTEM,
    ORIGIN_PROVIDED_HEADER,
    ORIGIN_SUBMITTED_HEADER, /* its names are agreed, but each student's structs may differ */
    ORIGIN_PROVIDED_SOURCE,
    ORIGIN_PUBLIC_CHECKS,
    ORIGIN_PRIVATE, /* the rest of the reference and of the checks */
} Origin;

/* Whether every student's code sees the same declarations from there as the reference does. */
static inline bool origin_is_fixed(Origin origin) {
    return origin == ORIGIN_SYSTEM || origin == ORIGIN_PROVIDED_HEADER;
}

/* A view of an assignment's code. The fields are those of Assignment in spec/assignment.h. */
typedef struct {
    const char *spec_path;
    Files provided, reference, checks;
    const char *const *submit, *const *public_checks;
} AssignmentCode;

/* Whose file this is, given its path as a compiler recorded it. */
Origin file_origin(const AssignmentCode *code, const char *path);

/* The set of identifiers in the provided and submitted headers, which lives in the arena. NULL if
 * there is no such header. */
GHashTable *header_identifiers(Arena *arena, const AssignmentCode *code);
