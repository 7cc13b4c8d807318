/* Leaves out the code whose matching would show no copying. */
#pragma once

#include "similar/tester.h"

/* Takes from each work the tokens of the template, long stretches that the work itself repeats,
 * and what more than `percent` of the present class has. Remarks on those with too little left. */
bool shared_leave_out(WorkPool *pool, const Tester *tester, int percent, GError **error);
