/* The rows of grades.csv. Programs read its columns by position, so new ones go at the end. */
#pragma once

#include "class/mark.h"
#include "dashboard/tally.h"

void grades_append_header(const ClassFolder *folder, GString *table);
void grades_append_row(const ClassFolder *folder, const Student *student, const Result *result,
                       const DashboardRow *row, GString *table);
