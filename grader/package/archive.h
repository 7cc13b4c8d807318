/* Writes a package's files into an archive or a folder. */
#pragma once

#include "base/packing.h"

bool pack_write_folder(const Files *files, const char *folder, GError **error);
