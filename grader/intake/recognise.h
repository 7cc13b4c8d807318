/* Decides which platform the downloads came from, and whose each item is. */
#pragma once

#include "intake/listing.h"

typedef struct {
    const char *const *paths;  /* folders and archives; NULL-terminated */
    const char *const *submit; /* the assignment's */
    const char *out;           /* the output folder, which is skipped if it is inside a path */
    const char *from;          /* a platform or PLAIN_FOLDER, or NULL to go by the names */
    GHashTable *known_ids;     /* the roster's ids, as a set, or NULL */
} DownloadRequest;

/* Labels every listing, and sets `platform`. An item that is not in the platform's form is taken
 * for a plain folder or file that was added by hand. Without `from`, it is a usage error if the
 * names can be read in two ways. */
bool recognise(Arena *arena, const DownloadRequest *request, const Listings *listings,
               const char **platform, GString *warnings, GError **error);
