/* What every package holds: cgrade, the scripts that install a compiler and grade, and their
 * settings. */
#pragma once

#include "package/options.h"
#include "prepare/prepare.h"

typedef struct {
    Arena *arena;
    const char *platform;
    const Prepared *prepared;
    const PackageOptions *options;
    Files files;     /* what package_fill_*() gathers, for the platform's function to lay out */
    GString *advice; /* what the instructor is told to do next */
    GError **error;
} Package;

/* Adds the file assets/`source` to `files`, as `name`. */
void package_add_asset(const Package *package, Files *files, const char *name, const char *source);

/* The Debian packages that grading needs, separated by spaces. */
const char *package_packages(const Package *package);

/* Fills `files` for a platform that students cannot read, so the whole assignment goes in, model
 * solution and hidden cases included. `timeout` is the platform's, in seconds. */
bool package_fill_hosted(Package *package, int timeout);

/* Fills `files` for a student's repository. No part of the assignment goes in: the caller writes
 * the handout beside these files. */
bool package_fill_repository(Package *package, Points full_marks);
