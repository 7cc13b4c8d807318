/* Reads the runner's replies. Student code can write anything into them, so nothing else in cgrade
 * looks at their bytes. */
#pragma once

#include "case/prompts.h"
#include "spec/assignment.h"

typedef struct {
    uint64_t blocks, bytes;
    uint64_t site;  /* an offset into the image, or 0 */
    uint64_t files; /* how many of the blocks are open files; the site is then one of theirs */
} Leak;

typedef struct {
    const Value *calls; /* for each call, a list of its parts */
    Leak leak;
    Prompts prompts; /* that were taken out of the last call's PART_STDOUT */

    /* The number of the call in which an allocation failed, from 1; or 0. If that call was made
     * again, `calls` has the second try, and `failed_try` the list of the first one's parts. */
    size_t lacked_memory;
    const Value *failed_try;
} Reply;

/* Takes one reply off the front of untrusted `bytes`. True only if it has exactly the parts that
 * were asked for, each of its type. It is in the arena, and points into `bytes`. */
bool reply_read(Arena *arena, const Case *test, Bytes *bytes, Reply *reply);

/* The same for the start of a reply, from a case that then crashed. Cuts `test` down to the calls
 * that had returned, and is false if there are none. */
bool reply_read_unfinished(Arena *arena, Case *test, Bytes bytes, Reply *reply);

static inline const Value *reply_parts(const Reply *reply, size_t call) {
    return reply->calls[call].items;
}

/* The start of a reply that has been read before, up to its leak. A leak's site differs between two
 * builds of the same code. */
Bytes reply_without_leak(Bytes reply);

/* The case with the reference's reply in place of each VALUE_REFERENCE. */
Case reply_fill_answers(Arena *arena, const Case *test, const Reply *reference);

/* Whether any of its answers is left to the reference. */
bool case_needs_reference(const Case *test);
