/* Turns a platform's download, or a plain folder of students, into students and their attempts. */
#pragma once

#include "intake/cohort.h"
#include "intake/recognise.h"

/* Adds to the cohort every student in the downloads, with the latest attempt as the one that
 * counts; handin.h gives its files. Appends lines to `warnings`, such as one about files that
 * belong to no student. */
bool download_read(Cohort *cohort, const DownloadRequest *request, GString *warnings,
                   GError **error);
