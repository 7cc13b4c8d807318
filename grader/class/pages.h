/* The files that each student is given. Rendering them is most of what a rerun would cost, so a
 * stamp of all that a page shows is kept, and a page whose stamp is the same is left alone. */
#pragma once

#include "intake/cohort.h"

typedef struct {
    const char *out;
    bool shows_hidden;
    json_t *old_stamps, *stamps; /* by student id */
} Pages;

/* Until pages_close(), the store has no stamps, so an interrupted run leaves none that are wrong.
 */
Pages pages_open(const char *out, bool shows_hidden);
bool pages_close(Pages *pages, GError **error);

/* `result` has the policy applied, and may be redacted afterwards. */
bool pages_write(Pages *pages, const Student *student, Result *result, GError **error);

void pages_remove(const char *out, const char *id);
