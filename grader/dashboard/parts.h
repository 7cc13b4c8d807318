#pragma once

#include "dashboard/tally.h"
#include "render/page.h"

/* The figures of the class, the histogram and the pass rates. */
void page_charts(const Page *page, const Dashboard *dashboard);

/* Every student, with a filter for each of the `shown` Mistakes. */
void page_table(const Page *page, const Dashboard *dashboard, const GPtrArray *shown);
