/* One student's mark as it stands: their stored result, then the reviewers' decisions, then the
 * policy. Reports and the review page both get it here, so they cannot disagree. */
#pragma once

#include "class/course.h"
#include "rubric/apply.h"

/* The class must be fitted to the course, and its groups settled. */
typedef struct {
    const char *out;
    const Course *course;
    const Cohort *cohort;
} ClassFolder;

/* Its strings live in the result. */
typedef struct {
    Result *result;
    const char *work;    /* its work_digest() */
    const char *earned;  /* the mark before the policy, as mark_text() gives it */
    size_t own_notes;    /* the notes after so many are the policy's */
    bool is_set_by_hand; /* by an override */
    ReviewState review;
    bool lags_partner;     /* see partners_lacks_any() */
    bool is_flagged;       /* by grading or the roster, whatever reviewers do */
    const char *attention; /* why a human should look, on one line; or NULL */
} StudentMark;

/* The caller clears each. mark_work() stops before the policy, and finds no `attention`. */
StudentMark mark_work(const ClassFolder *folder, const Student *student);
StudentMark mark_student(const ClassFolder *folder, const Student *student);
void mark_clear(StudentMark *mark);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(StudentMark, mark_clear)

/* The score if it is final, and otherwise the status. It lives in the result. */
const char *mark_text(const Result *result);

/* "graded", "provisional", "missing" or "ungraded" */
const char *mark_status(const Result *result);
