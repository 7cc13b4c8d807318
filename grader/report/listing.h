/* The source listings on a student's page, with each failure and diagnostic under its line. */
#pragma once

#include "report/runs.h"

void page_listings(const Page *page, const CaseRuns *runs);
