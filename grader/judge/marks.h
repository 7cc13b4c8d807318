/* Writes attempts into a result: scores, explanations, advice and penalties. */
#pragma once

#include "judge/steps.h"

/* `sources` are as handed in. False only on a fault. */
bool marks_record(Contest *contest, const Files *sources, const Attempt *attempts, Result *result,
                  GError **error);
