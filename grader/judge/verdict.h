/* Facts to a verdict. Competing causes are ranked here and nowhere else. */
#pragma once

#include "judge/play.h"
#include "judge/result.h"

/* For a play that stopped without an answer that could be compared. */
Verdict stop_verdict(const Stop *stop);
