/* What a grading platform needs, with cgrade itself inside (docs/ci.md). */
#pragma once

#include "package/options.h"
#include "prepare/prepare.h"

typedef struct Platform Platform;

/* An unknown name is a usage error. */
const Platform *platform_find(const char *name, GError **error);

/* Adds to `advice` what the instructor must now do on the platform. */
bool package_write(const Platform *platform, const Prepared *prepared,
                   const PackageOptions *options, GString *advice, GError **error);
