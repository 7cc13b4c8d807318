/* A cohort is the list of a class's students, with everything about them except their results. */
#pragma once

#include "prepare/prepare.h"
#include "result/result.h"

#include <jansson.h>

typedef struct Handin Handin;

enum { NOTHING_TO_GRADE = -1 };

typedef struct {
    const char *submitted; /* these two are as a Student's */
    bool is_late;
    bool has_score;       /* it was graded in order to find the best */
    Points score;         /* with no policy applied; or NOTHING_TO_GRADE */
    const Handin *handin; /* its files (handin.h); NULL if it was read from raw/class.json */
} StudentAttempt;

/* Strings are printable, and all but the id may be NULL. */
typedef struct Student {
    const char *id, *name, *email;
    const char *submitted; /* as moment_parse() reads it */
    bool is_late;          /* the download says so, and gives no time */
    const char *key;       /* the key of their current result: see class/marking.h */
    const char *fault;     /* why there is no such result */
    /* The files or folders of the latest attempt, named as at the top of the download: bytes that
     * need not be printable. A platform takes feedback only for that attempt. NULL-terminated, or
     * NULL. */
    const char **handed_in;
    StudentAttempt *attempts; /* earliest first; stored only if there are several */
    size_t attempt_count, counted;

    /* The fields below are not stored in raw/class.json, but worked out again on each run. */
    const char *folder;      /* the output folder that they were merged from, if any */
    const char *listed_name; /* on the roster */
    bool is_absent;          /* on the roster, and not in the download */
    bool is_unlisted;        /* in the download, and not on the roster */
    const char *group;       /* on the roster */
    /* For one who handed in nothing that counts: their group's work, which counts instead. */
    const struct Student *hands_in_with;
    /* Partners are members of one group for whom the same files count. They are reviewed once, and
     * form a list; the first of it has no `first_partner`. */
    struct Student *first_partner, *next_partner;
    /* Work under a group's name. It is graded, but only the members are published. It is not in
     * `by_id`, since Moodle's number for a group can also be a participant's. */
    bool is_group;
    bool is_participant; /* a Moodle worksheet shows that the id is their participant number */
    const char *doubt;   /* why staff should look at their group; never shown to students */
    const char *comment; /* for the gradebook, set by publishing if it is asked for */
    bool wants_fixes;    /* their result has lost points, and has not been searched */
    bool has_mark;       /* set by publishing, with the policy applied */
    bool is_ungraded;    /* the same */
    bool is_provisional; /* the same; such a student has no mark yet */
    bool lags_partner;   /* the same; see class/mark.h */
    Points mark;
} Student;

/* The roster's name for them, or else the download's; NULL if neither has one. */
static inline const char *student_name(const Student *student) {
    return student->listed_name != NULL ? student->listed_name : student->name;
}

static inline const Student *first_partner(const Student *student) {
    return student->first_partner != NULL ? student->first_partner : student;
}

typedef struct {
    Arena *arena;
    const char *assignment, *title, *spec_digest;
    Points max_of_steps;
    Points max_score;   /* with the rubric's criteria, once the course is fitted */
    const char **steps; /* their ids */
    size_t step_count;
    const char *platform;      /* "Canvas"; NULL for plain folders */
    size_t shard, shard_count; /* 1 and 1 for a whole class */
    const char *class_digest;  /* of all the ids in the download; equal in all its shards */
    bool has_group_folders;    /* the platform named some work after a group on the roster */
    GPtrArray *students;
    GHashTable *by_id, *groups_by_id;
} Cohort;

/* Makes a cohort with no students. `prepared` may be NULL, and nothing in it is pointed to. */
Cohort *cohort_new(const Prepared *prepared);
void cohort_free(Cohort *cohort);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cohort, cohort_free)

/* Returns the student with this id, adding one if there is none. The id may hold any bytes. */
Student *cohort_enrol(Cohort *cohort, const char *id);

static inline Student *cohort_student(const Cohort *cohort, size_t index) {
    return g_ptr_array_index(cohort->students, index);
}

/* What the members of the student's group have in common, or NULL if they are in none. */
const char *cohort_group_of(const Cohort *cohort, const Student *student);

/* A copy that is printable on one line, or NULL for NULL and "". */
const char *cohort_text(Cohort *cohort, const char *text);

/* Sorts the students by id. */
void cohort_sort(Cohort *cohort);

/* Drops the students of other shards. A student's shard depends on nothing but their id. */
void cohort_keep_shard(Cohort *cohort, size_t shard, size_t shard_count);

/* The content of raw/class.json, which leaves out absent students. The caller releases it. */
json_t *cohort_to_json(const Cohort *cohort);

/* Sets the cohort's own fields from the JSON, and adds its students. It is a usage error if a
 * student is already in the cohort, or the JSON is malformed. */
bool cohort_add_json(Cohort *cohort, json_t *json, GError **error);
