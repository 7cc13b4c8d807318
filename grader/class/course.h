/* The instructor's own files: the policy, the roster, the gradebook and the reviewers' decisions.
 * The output folder keeps a copy of each, so that later runs need not name them again. */
#pragma once

#include "class/policy.h"
#include "gradebook/gradebook.h"
#include "rubric/decisions.h"

/* From the command line; any may be NULL. */
typedef struct {
    char *policy, *roster, *gradebook, *column;
    gboolean scale, no_scale, comments, no_comments;
} CourseOptions;

typedef struct {
    ClassPolicy policy;
    Sheet roster; /* `path` is NULL if there is none */
    Gradebook gradebook;
    Decisions *decisions; /* of `out` and of all the folders that are being merged */
    const char *remarks;  /* lines for the summary, set by course_enrol() */
    const char *digest;   /* of the policy and the roster */
    Files copies;         /* what course_keep() writes */
} Course;

/* Reads each file from the options, else from the NULL-terminated folders that are being merged,
 * else from `out`. A copy that was edited in `out` is never replaced: that is a usage error. The
 * course lives in the arena. */
bool course_load(Arena *arena, const CourseOptions *options, const char *const *merged,
                 const char *out, Course *course, GError **error);

/* Saves the copies in `out`, which must be locked. Adds a blank policy if the folder has none. */
bool course_keep(const Course *course, const char *out, GError **error);
