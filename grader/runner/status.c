#include "runner/status.h"

#include "runner/job.h"

static bool has_no_status;

// NOLINTBEGIN(bugprone-reserved-identifier): source/assets/prelude.h calls it by name
EXPORT void __cgrade_no_status(void);

void __cgrade_no_status(void) {
    has_no_status = true;
}
// NOLINTEND(bugprone-reserved-identifier)

int status_of_main(int returned) {
    return has_no_status ? 0 : returned;
}
