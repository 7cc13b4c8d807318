/* Writes archives. The same files always give the same bytes. Scripts and programs, which are
 * recognised by their first bytes, are made executable. */
#pragma once

#include "base/file.h"

typedef enum { PACK_ZIP, PACK_TAR, PACK_TAR_GZ } Packing;

typedef struct archive Packer;

/* Writes to the open `descriptor` as files are added, and leaves it open. */
Packer *packer_open(Packing packing, int descriptor);
void packer_add(Packer *packer, const File *file);

/* Frees the packer, and gives a fault about `name` if anything went wrong since it was opened. */
bool packer_close(Packer *packer, const char *name, GError **error);

/* Adds to `into` an archive of `files` with this name. */
bool pack_into(Arena *arena, Files *into, const char *name, Packing packing, const Files *files,
               GError **error);

int pack_mode_of(Bytes content);
