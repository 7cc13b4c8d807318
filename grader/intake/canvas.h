/* Canvas names a file "<name>[_LATE]_<user id>_<file id>_<file name>". A name may end in a number
 * and a file name may start with one, so there can be several readings. The form is also easy to
 * match by chance. Both doubts are settled by looking at the class as a whole. */
#pragma once

#include "intake/listing.h"

/* Corrects each of Canvas's labels to its likeliest reading. `known_ids` may be NULL. Returns a
 * sentence about a name whose readings are equally likely, or NULL. */
const char *canvas_correct(Arena *arena, const Listings *listings, GHashTable *known_ids);

/* Returns a sentence about something in these labels that Canvas would not have written, or NULL.
 * Sets `is_sure` if the names are in its form only by chance. */
const char *canvas_objection(Arena *arena, const Listings *listings, const char *const *submit,
                             bool *is_sure);
