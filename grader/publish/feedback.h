/* feedback.zip, which takes every student's report back in one upload. It is made from what was
 * published under students/, so it holds nothing that a student may not see. */
#pragma once

#include "class/mark.h"

/* Call this once the pages are written in the folder, which must be locked. A zip that is up to
 * date is left alone. Appends lines on those whose report it cannot carry to `remarks`. */
bool feedback_write(const ClassFolder *folder, GString *remarks, GError **error);
