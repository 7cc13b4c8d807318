/* One student as the review page shows them: their files, findings, decisions and running total. */
#pragma once

#include "review/session.h"

/* The caller releases it. */
json_t *view_of(const Session *session, const SessionEntry *entry);
