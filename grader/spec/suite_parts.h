/* What a cmocka group is made of. */
#pragma once

#include "base/file.h"

typedef File SuiteParts;
