/* What preparing an assignment makes. Private to the judge. */
#pragma once

#include "case/records.h"
#include "compile/instructor.h"
#include "prepare/prepare.h"

/* Code is built with the sanitizers, and also without where a memory error does not fail a case. */
enum { SANITIZED, PLAIN, VARIANTS };

/* A group's cases, ready to be sent. */
typedef struct {
    Records requests;
    Records replies; /* the reference's; an empty record where it was not asked */
    Bytes suite[VARIANTS];
} PreparedGroup;

struct Artifacts {
    Compiler compiler;
    Bytes reference_image, checks_image;
    Bytes runner[VARIANTS];
    Support support[VARIANTS];
    PreparedGroup **groups; /* by step and group */
    const Function *suite_function;
};

static inline bool needs_plain_variant(const Assignment *assignment) {
    return assignment->memory_errors.kind != POLICY_FAIL;
}

const PreparedGroup *prepared_group(const Prepared *prepared, const Group *group);
