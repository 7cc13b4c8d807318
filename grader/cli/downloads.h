/* What `cgrade class` and `cgrade similar` share: reading the downloads that they are given. */
#pragma once

#include "class/course.h"
#include "intake/download.h"

#define DOWNLOADS_FROM_OPTION(text)                                                                \
    {                                                                                              \
        "from", 0, 0, G_OPTION_ARG_STRING, text,                                                   \
            "Where PATH is from, if its names leave doubt: a platform, or 'folder'", "PLATFORM"    \
    }

/* Sets `from` to the static name of the platform that `flag` gave, or to NULL if `text` is. */
bool downloads_parse_from(const char *flag, const char *text, const char **from, GError **error);

/* Like download_read(), with the known ids taken from the course's roster or gradebook. */
bool downloads_read(DownloadRequest request, const Course *course, Cohort *cohort,
                    GString *warnings, GError **error);
