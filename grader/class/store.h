/* A class's output folder (docs/instructors.md). Every file is replaced whole or not at all.
 * Nothing is synced to disk: what a power cut damages is noticed when it is read, and made again.
 */
#pragma once

#include "intake/cohort.h"

/* Creates the folder and keeps other runs out of it for as long as the arena lasts. */
bool store_lock(Arena *arena, const char *folder, GError **error);

/* `name` is relative to a locked folder. A file that already has this content is left alone. */
bool store_write(const char *folder, const char *name, Bytes content, GError **error);
bool store_has(const char *folder, const char *name);
void store_remove(const char *folder, const char *name);

/* An object that gets, and must have, `format: 1`. Writing takes it over; reading gives it to the
 * caller. Errors name the file. */
bool store_write_json(const char *folder, const char *name, json_t *json, GError **error);
json_t *store_read_json(const char *folder, const char *name, GError **error);

/* "<place>/<id><ending>", with an id that is no safe file name replaced by one that is. */
char *store_name(Arena *arena, const char *place, const char *id, const char *ending);

/* The raw results: not redacted, and with no policy applied. Each is stored under a key, and the
 * list of the class says which key is current. */
bool store_write_result(const char *folder, const char *key, const Result *result, GError **error);

/* NULL if there is none that can be read. The key lives in the result, which the caller frees. */
Result *store_read_result(const char *folder, const char *id, const char **key);

/* From store_begin() until store_finish(), the results and the list need not agree. */
bool store_begin(const char *folder, GError **error);
bool store_finish(const char *folder, const Cohort *cohort, GError **error);

/* Adds the students of a finished run. */
bool store_read_cohort(const char *folder, Cohort *cohort, GError **error);

/* Fails if the folder holds another assignment or shard, which writing would destroy. */
bool store_check_fit(const char *folder, const Cohort *cohort, GError **error);
