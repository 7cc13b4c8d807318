/* What preparing an assignment makes. All of it is kept in one cache entry. */
#pragma once

#include "case/records.h"
#include "compile/instructor.h"

/* Code is built with the sanitizers, and without them to try what unwritten memory changes. */
enum { SANITIZED, PLAIN, VARIANTS };

/* A group's cases, ready to be sent. */
typedef struct {
    Records requests;
    Records replies;  /* the reference's; an empty record where it was not asked */
    Records accepted; /* replies that the check is known to accept (prepare/accepted.h) */
    Bytes suite[VARIANTS];
} PreparedGroup;

typedef struct {
    Compiler compiler;
    Bytes stand_ins; /* compile/stand_ins.h */
    Bytes reference_image, checks_image;
    Bytes runner[VARIANTS];
    Support support[VARIANTS];
    PreparedGroup **groups; /* by step and group */
    const Function *suite_function;
} Artifacts;
