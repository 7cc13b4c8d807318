/* What to upload where, and in which order, once a class's files are written. */
#pragma once

#include "class/course.h"

void uploads_describe(const char *out, const Course *course, const Cohort *cohort, GString *text);
