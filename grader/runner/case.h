/* What the runner knows of the case that it is running, and how that case ends. */
#pragma once

#include "runner/image.h"
#include "runner/message.h"
#include "runner/values/arguments.h"

typedef struct {
    void *args[MAX_PARAMS];
    uint64_t wanted;
    Cursor unread;
    GivenParams given;
    void *before[MAX_PARAMS]; /* what each given global held until then */
    int error_number;
    bool is_released;
} CallState;

/* All of it is scratch memory. */
typedef struct {
    LiveSiblings *scopes;
    CallState *calls;
    size_t count;
    LiveSiblings failed_try; /* of a call that was made again; its function is NULL if none was */
    size_t failed_call;
} CaseState;

static inline void invoke(const Function *function, void **args, void *result) {
    cgrade_thunks[function->index].invoke(image_function(function), args, result);
}

static inline void *pointer_at(const void *address) {
    return *(void *const *)address;
}

/* A result that the case itself hands to its releaser, or gives away, is not released again. Call
 * this before each call. */
void case_note_releases(CaseState *state, size_t number);

/* Releases the results that the caller owns, looks for leaks and publishes the reply. */
void case_finish(CaseState *state, bool may_have_leaked);
