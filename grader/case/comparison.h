/* How one expected text is compared, which is not always as its case says. */
#pragma once

#include "spec/call.h"

/* `expected` is the value of this part, or one item of PART_FILES. */
Comparison comparison_of_text(const Case *test, size_t part, const Value *expected);
