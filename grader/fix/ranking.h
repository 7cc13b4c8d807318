/* Lists the edits that could mend a study's target, likeliest first. */
#pragma once

#include "fix/study.h"

/* `place` is the line that the report blames, and may be nowhere. They are in the study's arena. */
Edits ranking_list(const Study *study, const Location *place);
