/* What `cgrade check` needs to know of a case folder; the rest of folder.c is in spec/loader.h. */
#pragma once

#include "spec/assignment.h"

/* The names in the group's folder that are no case's file, and that no case is given. The caller
 * frees the array, which is empty if the group has no folder. */
GPtrArray *folder_passed_over(const Assignment *assignment, const Node *group);
