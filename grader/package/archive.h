/* Writes files into an archive or a folder. Scripts and programs, which are recognised by their
 * first bytes, are made executable. The same files always give the same archive. */
#pragma once

#include "base/file.h"

typedef enum { PACK_ZIP, PACK_TAR, PACK_TAR_GZ } Packing;

/* Adds to `into` an archive of `files` with this name. */
bool pack_into(Arena *arena, Files *into, const char *name, Packing packing, const Files *files,
               GError **error);

bool pack_write_folder(const Files *files, const char *folder, GError **error);
