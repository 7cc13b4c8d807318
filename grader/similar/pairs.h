/* Finds the pairs of submissions that have much code in common. */
#pragma once

#include "similar/tester.h"

/* A pair is listed if its matches cover this much of either work. */
enum { LEAST_PERCENT = 25 };

typedef struct {
    Work *work, *other;           /* `work` is of the present class */
    guint matched, other_matched; /* how many of the tokens of each are in a match */
    const TileMatch *matches;     /* set by pairs_locate() */
    size_t match_count;
} SimilarPair;

typedef struct {
    SimilarPair *items;
    size_t count;
} SimilarPairs;

/* The likeliest comes first. They live in the pool's arena. */
bool pairs_find(WorkPool *pool, const Tester *tester, SimilarPairs *pairs, GError **error);

/* Finds the matches of at most `most` pairs, in the pool's arena. Those pairs go first that are the
 * likeliest of one of their works, so that a large ring of copies does not crowd out the rest. */
bool pairs_locate(WorkPool *pool, const Tester *tester, SimilarPairs pairs, size_t most,
                  GError **error);

/* The part of the two works' tokens that is in a match, from 0 to 1. */
static inline double pair_share(const SimilarPair *pair) {
    return (double)(pair->matched + pair->other_matched) /
           (double)(pair->work->token_count + pair->other->token_count);
}

static inline double work_share(const Work *work, guint matched) {
    return (double)matched / (double)work->token_count;
}

/* Rounded down, so that 100% means all of it. */
static inline int share_percent(double share) {
    return (int)(share * 100 + 1e-9);
}
