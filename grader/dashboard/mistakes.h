/* Finds a class's common mistakes. Students share a Mistake if the same change mends a step, if
 * they fail it for the same cause or, where no cause is known, if the same was seen on the same
 * case. */
#pragma once

#include "result/result.h"

typedef enum { ALIKE_IN_SYMPTOM, ALIKE_IN_CAUSE, ALIKE_IN_FIX } MistakeKind;

typedef struct {
    const char *key; /* the same for the same mistake in any run */
    const char *step_id, *step_title;
    const char *claim;     /* a sentence that is true of all of these students */
    MistakeKind kind;      /* what that sentence is about */
    GArray *students;      /* of guint: their indexes, in rising order */
    GArray *places;        /* of Location: where each of them makes it, as failure_place() says */
    char *example;         /* one student's failure as HTML, or NULL */
    guint example_student; /* the index of that student */
    size_t position;       /* of the group in the assignment */
} Mistake;

typedef struct Mistakes Mistakes;

Mistakes *mistakes_new(void);
void mistakes_free(Mistakes *mistakes);

void mistakes_add(Mistakes *mistakes, const Result *result, guint student);

/* The Mistakes that several students share, largest first. Only the first few dozen have an
 * example. The caller frees the array. */
GPtrArray *mistakes_common(const Mistakes *mistakes);

/* The words that go before the claim, such as "Likely cause:". */
const char *mistake_lead(const Mistake *mistake);

bool mistakes_have_same_students(const Mistake *a, const Mistake *b);
bool mistakes_any_has_same_students(const GPtrArray *list, const Mistake *mistake);
