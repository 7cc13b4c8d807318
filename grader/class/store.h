/* The store is a class's output folder, which docs/instructors.md describes. Every file is replaced
 * atomically. Nothing is synced to disk: a file that a power cut damages is noticed when it is
 * read, and is made again. */
#pragma once

#include "intake/cohort.h"

/* Creates the folder and keeps other runs out of it for as long as the arena lasts. It is a usage
 * error if the folder has files of the user's that a run would replace. */
bool store_lock(Arena *arena, const char *folder, GError **error);

/* `name` is relative to a locked folder. A file that already has this content is left alone. */
bool store_write(const char *folder, const char *name, Bytes content, GError **error);
bool store_has(const char *folder, const char *name);
void store_remove(const char *folder, const char *name);

/* Appends a line that changes whenever the file does. A stored file is replaced only when its
 * content changes, so its identity stands for its content. */
void store_identify(const char *folder, const char *name, GString *out);

/* Writing adds `format: 1` to the object and releases `json`. Reading requires that field, and the
 * caller releases the object. Errors name the file. */
bool store_write_json(const char *folder, const char *name, json_t *json, GError **error);
json_t *store_read_json(const char *folder, const char *name, GError **error);

/* Returns "<place>/<id><ending>". An id that is not safe as a file name is replaced by one that
 * is. */
char *store_name(Arena *arena, const char *place, const char *id, const char *ending);

/* Stores a raw result: one that is not redacted and has no policy applied. Its key (see marking.h)
 * is stored with it, and raw/class.json says which key is current for each student. */
bool store_write_result(const char *folder, const char *key, const Result *result, GError **error);

/* NULL if there is none that can be read. The key lives in the result, which the caller frees. */
Result *store_read_result(const char *folder, const char *id, const char **key);

/* store_begin() marks the folder as unfinished, since its results and raw/class.json may disagree
 * during a run. store_finish() writes raw/class.json and removes the mark. */
bool store_begin(const char *folder, GError **error);
bool store_finish(const char *folder, const Cohort *cohort, GError **error);
bool store_is_unfinished(const char *folder);

/* Adds the folder's students to the cohort. Fails if the folder's last run did not finish. */
bool store_read_cohort(const char *folder, Cohort *cohort, GError **error);

/* Fails if the folder holds another assignment or shard, which writing would destroy. */
bool store_check_fit(const char *folder, const Cohort *cohort, GError **error);
