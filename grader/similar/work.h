/* The submissions that `cgrade similar` compares, each as one list of tokens over all its files. */
#pragma once

#include "class/policy.h"

/* With fewer tokens than this, a submission is in no pair. */
enum { FEWEST_TOKENS = 40 };

typedef struct {
    guint file, start, end; /* which of the work's files, and its bytes there */
    char spelling[12];      /* what sim_c is shown: harmless ASCII */
} WorkToken;

/* Strings are printable, and all but the id may be NULL. */
typedef struct {
    const char *id; /* for an earlier term, "earlier-1/ID" */
    const char *name;
    const char *group;   /* two works of one group are never a pair */
    const char *earlier; /* the download that it came from, if that is an earlier term's */
    Files files;
    WorkToken *tokens; /* those that have not been left out */
    size_t token_count;
} Work;

typedef struct {
    Work *items;
    size_t count;
} Works;

/* All that is added to a pool lives in its arena, and points to no cohort. */
typedef struct {
    Arena *arena;
    const Assignment *assignment;
    GString *remarks; /* lines for staff, on what could not be compared */
    Work template;    /* with the provided files */
    Works works;      /* the present class, and then the earlier terms */
    size_t present_count, term_count;
} WorkPool;

/* The pool borrows all three. */
WorkPool pool_new(Arena *arena, const Assignment *assignment, GString *remarks);

/* Adds the attempt that counts of each student who has a source, and a group's hand-in once.
 * `earlier` is NULL for the present class, which comes first. */
void pool_add(WorkPool *pool, const Cohort *cohort, const ClassPolicy *policy, const char *earlier);

/* Adds one line to the remarks, with the first few of the ids, unless there are none. */
void pool_remark(const WorkPool *pool, const char *what, const GPtrArray *ids);

/* Keeps the tokens whose flag is not set. A copy of the work that was made before is unchanged. */
void work_leave_out(Arena *arena, Work *work, const bool *is_left_out);

static inline bool works_share_group(const Work *work, const Work *other) {
    return work->group != NULL && g_strcmp0(work->group, other->group) == 0;
}
