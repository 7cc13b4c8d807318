#pragma once

#include "execute/batch.h"
#include "spec/assignment.h"

/* Fails at the case's place, and shows its inputs. `why` may be NULL, to let `stop` say it. */
bool fail_reference(const Assignment *assignment, const Case *test, const Stop *stop,
                    const char *why, GError **error);
