/* A reply against a case's answers. */
#pragma once

#include "case/comparison.h"
#include "case/reply.h"

typedef struct {
    size_t call, part;
    size_t file; /* within PART_FILES */
} Mismatch;

/* Whether each call left its inputs alone and gave one of its answers, as far as that can be told
 * without the case's check. If not, gives the first part that differs from the first answer. */
bool assess_reply(const Case *test, const Reply *reply, Mismatch *mismatch);

/* The type of a result or parameter; NULL for the parts that are text. */
static inline const Type *part_type(const Function *function, size_t part) {
    bool is_text = part == PART_STDOUT || part == PART_STDERR || part == PART_FILES;
    return is_text ? NULL : type_of_part(function, part);
}

/* How a read-only parameter is compared with what was given. */
extern const Comparison UNCHANGED;
