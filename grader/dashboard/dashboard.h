/* The class page. It is fed one result at a time and keeps only a summary of each. */
#pragma once

#include "dashboard/tally.h"

void dashboard_write(const Dashboard *dashboard, GString *out);
