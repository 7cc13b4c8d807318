/* Students grouped by the case on which they first fail. However many groups there are, only the
 * largest keep an example. */
#pragma once

#include "result/result.h"

typedef struct {
    const char *step_id, *step_title, *group;
    Verdict verdict;
    GArray *students;      /* of guint: the numbers that they were added under, rising */
    char *example;         /* markup of the case */
    guint example_student; /* whose it is */
    size_t position;       /* of the group in the assignment */
} Mistake;

typedef struct Mistakes Mistakes;

Mistakes *mistakes_new(void);
void mistakes_free(Mistakes *mistakes);

void mistakes_add(Mistakes *mistakes, const Result *result, guint student);

/* The Mistakes that several students share and that have an example, largest first. The caller
 * frees the array. */
GPtrArray *mistakes_common(const Mistakes *mistakes);

bool mistakes_have_same_students(const Mistake *a, const Mistake *b);
