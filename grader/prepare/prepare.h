/* Everything that is done once for an assignment, and cached by content and compiler. */
#pragma once

#include "prepare/artifacts.h"

/* Read-only once made, so forked workers can share it. It holds on to no sandbox. */
typedef struct {
    Assignment *assignment;
    const char *spec_digest; /* of every file of the assignment: the same on any machine */
    const char *fingerprint; /* of those, the compiler and cgrade: all that a mark depends on */
    const char **secrets;    /* paths for sandbox_prove(), ending with NULL */
    Artifacts *artifacts;
} Prepared;

/* Takes over an assignment from spec_open(), even on failure, and resolves it. A bad spec, or a
 * reference that fails on an input whose answer it must give, is a usage error. */
Prepared *prepare_assignment(Assignment *assignment, Sandbox *sandbox, GError **error);
void prepared_free(Prepared *prepared);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Prepared, prepared_free)

const PreparedGroup *prepared_group(const Prepared *prepared, const Group *group);

/* For a cmocka group, its tests. */
size_t prepared_case_count(const Prepared *prepared, const Group *group);

/* A case with its arguments filled in, and the reference's answer in place of VALUE_REFERENCE.
 * Not for a cmocka group. It is in the arena, and also points into `prepared`. */
Case prepared_case(const Prepared *prepared, const Group *group, size_t index, Arena *arena);
