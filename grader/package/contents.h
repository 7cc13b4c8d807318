/* What every package holds: cgrade, the scripts that install a compiler and grade, and their
 * settings. */
#pragma once

#include "package/package.h"

typedef struct {
    Arena *arena;
    const char *platform;
    const Prepared *prepared;
    const PackageOptions *options;
    Files files;
    GString *advice;
    GError **error;
} Package;

/* Adds a file of assets/ under another name. */
void package_add_asset(const Package *package, Files *files, const char *name, const char *source);

/* The Debian packages that grading needs, separated by spaces. */
const char *package_packages(const Package *package);

/* For a platform that keeps secrets: the whole assignment. `timeout` is the platform's, in seconds.
 */
bool package_fill_hosted(Package *package, int timeout);

/* For a student's repository, which is a handout. */
bool package_fill_repository(Package *package, Points full_marks);
