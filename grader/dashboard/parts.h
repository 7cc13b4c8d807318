/* The parts of the dashboard that charts.c and table.c draw. */
#pragma once

#include "dashboard/tally.h"
#include "render/page.h"

/* The figures of the class, the histogram and the pass rates. */
void page_charts(const Page *page, const Dashboard *dashboard);

/* The table of all students, with a filter for each Mistake in `shown`. */
void page_table(const Page *page, const Dashboard *dashboard, const GPtrArray *shown);

/* Tells the style sheet how many columns come before the notes. */
const char *table_style(Arena *arena, const Dashboard *dashboard);
