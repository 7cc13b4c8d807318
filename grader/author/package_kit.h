/* What every package holds: cgrade, the scripts that install a compiler and grade, and their
 * settings. */
#pragma once

#include "author/package.h"

typedef struct {
    Arena *arena;
    const char *platform;
    const Prepared *prepared;
    const PackageOptions *options;
    Files files;
    GString *advice;
    GError **error;
} Kit;

/* Adds a file of assets/package/ under another name. */
void kit_add_asset(const Kit *kit, Files *files, const char *name, const char *source);

/* The Debian packages that grading needs, separated by spaces. */
const char *kit_packages(const Kit *kit);

/* For a platform that keeps secrets: the whole assignment. `timeout` is the platform's, in seconds.
 */
bool kit_fill_hosted(Kit *kit, int timeout);

/* For a student's repository, which is a handout. */
bool kit_fill_repository(Kit *kit, Points full_marks);
