/* Writes each student's HTML page and JSON result, and their page for staff. Rendering them would
 * be most of the cost of a rerun. So a stamp (a digest of everything that the pages show) is stored
 * for each student, and pages whose stamp has not changed are left alone. */
#pragma once

#include "dashboard/tally.h"
#include "intake/cohort.h"

typedef struct {
    const char *out;
    bool shows_hidden;
    json_t *old_stamps, *stamps; /* by student id */
} Pages;

/* pages_open() removes the stored stamps and pages_close() writes the new ones, so an interrupted
 * run cannot leave stamps that disagree with the pages. */
Pages pages_open(const char *out, bool shows_hidden);
bool pages_close(Pages *pages, GError **error);

/* `result` must have the policy applied. It is redacted in place unless `shows_hidden` is set. Only
 * staff are shown the row's `attention`. */
bool pages_write(Pages *pages, const Student *student, Result *result, const DashboardRow *row,
                 GError **error);

void pages_remove(const char *out, const char *id);
