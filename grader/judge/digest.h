/* What an assignment's marks depend on, as hexadecimal digests in its arena. */
#pragma once

#include "spec/assignment.h"

/* Of its files, wherever they lie. */
const char *digest_spec(const Assignment *assignment);

/* Of that digest, the compiler's identity and this build of cgrade. */
const char *digest_everything(const Assignment *assignment, const char *spec_digest,
                              const char *compiler);
