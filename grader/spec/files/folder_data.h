/* The data files of a case folder. A case gets only those that it can come to open, since a folder
 * may also hold answers and solutions under names that we do not know. */
#pragma once

#include "spec/assignment.h"

typedef struct {
    Assignment *assignment;
    const Node *group;
    GHashTable *offered; /* the path of each name */
    Files common;        /* what the reference and the group name, which every case gets */
    GError **error;
} FolderData;

/* It lives in the assignment's arena. Offer the files, then begin, then ask for each case's. */
FolderData folder_data_new(Assignment *assignment, const Node *group, GError **error);

/* Leaves out a file that the group's `files` or `writes` has. */
void folder_data_offer(FolderData *data, const char *path);

/* These two add what they find to the assignment's `inputs`. */
bool folder_data_begin(FolderData *data);
bool folder_data_of_case(const FolderData *data, const Node *item, Files *files);
