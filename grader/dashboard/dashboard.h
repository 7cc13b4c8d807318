/* Writes the dashboard, the instructor's page about a whole class, from what tally.h has
 * collected. */
#pragma once

#include "dashboard/tally.h"

void dashboard_write(const Dashboard *dashboard, GString *out);
