/* What the summary says about marking by hand. */
#pragma once

#include "class/mark.h"

/* Appends lines on provisional marks, on groups whose reviews differ, and on decisions that count
 * for nothing. The students must have their marks. */
void rubric_remarks(const ClassFolder *folder, GString *summary);

/* The last of those alone, which needs no marks. */
void rubric_remark_on_unused(const ClassFolder *folder, GString *summary);
