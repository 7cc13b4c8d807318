/* What an assignment's marks depend on, as hexadecimal digests in its arena. */
#pragma once

#include "spec/assignment.h"

/* Adds bytes with their length, so that no two lists of them give one digest. */
void digest_add(GChecksum *sum, Bytes bytes);

/* Of its files, wherever they lie. */
const char *digest_spec(const Assignment *assignment);

/* Of that digest, the compiler's identity and this build of cgrade. */
const char *digest_everything(const Assignment *assignment, const char *spec_digest,
                              const char *compiler);
