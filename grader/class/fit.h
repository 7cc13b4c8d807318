/* Applies the instructor's files to the list of a class's students. */
#pragma once

#include "class/course.h"

/* Applies the roster to a whole class, and the groups and times of a Moodle worksheet that is
 * either file. Adds the criteria to the maximum, and checks that the decisions are for this
 * assignment. */
bool course_enrol(Course *course, Cohort *cohort, GError **error);

/* The same, and checks that the gradebook can be filled in. */
bool course_fit(Course *course, Cohort *cohort, GError **error);
