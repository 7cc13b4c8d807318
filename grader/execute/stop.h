/* Facts to a verdict. Competing causes are ranked here and nowhere else. */
#pragma once

#include "execute/batch.h"
#include "result/result.h"

/* For a batch that stopped without an answer that could be compared. */
Verdict stop_verdict(const Stop *stop);
