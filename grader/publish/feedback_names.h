/* Where a student's feedback goes in feedback.zip, so that their platform gives it to them and to
 * nobody else. docs/instructors.md has each platform's rule. */
#pragma once

#include "intake/cohort.h"

typedef enum {
    FEEDBACK_AS_PAGE,
    /* Canvas shows an upload under the name of the student's own file, so it must be of that kind.
     */
    FEEDBACK_AS_SOURCE,
    FEEDBACK_AS_ZIP,
    FEEDBACK_AS_TAR,
    FEEDBACK_AS_TAR_GZ,
} FeedbackForm;

typedef struct {
    const char *name; /* in the zip; NULL if the platform has no way to take it */
    FeedbackForm form;
    const char *replaces; /* the student's own name for the file that it is shown as, or NULL */
    const char *file_id;  /* Canvas's number for that file, or NULL */
} FeedbackEntry;

/* Whether the platform gives what is uploaded for a group, or for one member, to all members. */
bool feedback_is_shared(const Cohort *cohort);

/* The strings are in the arena. */
FeedbackEntry feedback_entry(Arena *arena, const Cohort *cohort, const Student *student);
