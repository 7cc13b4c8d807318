/* For the search for a fix: which edit is switched on, and how much work a case has done. */
#pragma once

/* Call it before each case. */
void edits_begin_case(void);
