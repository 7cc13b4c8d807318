/* Who is in a class and what is known of each, apart from their results. */
#pragma once

#include "prepare/prepare.h"
#include "result/result.h"

#include <jansson.h>

typedef struct StudentAttempt StudentAttempt;

/* Strings are printable, and all but the id may be NULL. */
typedef struct {
    const char *id, *name, *email;
    const char *submitted; /* as moment_parse() reads it */
    bool is_late;          /* the download says so, and gives no time */
    const char *key;       /* of the result that is current: see marking.h */
    const char *fault;     /* why there is no such result */

    /* These are found anew on each run. */
    StudentAttempt *attempts; /* in the download */
    const char *folder;       /* or the store that they were merged from */
    const char *listed_name;  /* on the roster */
    bool is_absent;           /* on the roster, and not in the download */
    bool is_unlisted;         /* the other way round */
    bool has_mark;            /* set by publishing, with the policy applied */
    Points mark;
} Student;

typedef struct {
    Arena *arena;
    const char *assignment, *title, *spec_digest;
    Points max_score;
    const char **steps; /* their ids */
    size_t step_count;
    const char *platform;      /* "Canvas"; NULL for plain folders */
    size_t shard, shard_count; /* 1 and 1 for a whole class */
    const char *class_digest;  /* of the ids in the whole download, so alike in all its shards */
    GPtrArray *students;
    GHashTable *by_id;
} Cohort;

/* With no students. `prepared` may be NULL, and the cohort does not point into it. */
Cohort *cohort_new(const Prepared *prepared);
void cohort_free(Cohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cohort, cohort_free)

/* The student with this id, which may be any bytes; a new one if there is none. */
Student *cohort_enrol(Cohort *cohort, const char *id);

static inline Student *cohort_student(const Cohort *cohort, size_t index) {
    return g_ptr_array_index(cohort->students, index);
}

/* A copy that is printable on one line, or NULL for NULL and "". */
const char *cohort_text(Cohort *cohort, const char *text);

/* By id. */
void cohort_sort(Cohort *cohort);

/* Drops the students of other shards. A student's shard depends on nothing but their id. */
void cohort_keep_shard(Cohort *cohort, size_t shard, size_t shard_count);

/* Leaves out absent students. The caller releases it. */
json_t *cohort_to_json(const Cohort *cohort);

/* Takes the class's particulars from the JSON and adds its students. A student who is there
 * already is a usage error, as is malformed JSON. */
bool cohort_add_json(Cohort *cohort, json_t *json, GError **error);
