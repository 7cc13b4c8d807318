/* Why a call gave no answer, in a beginner's words. */
#pragma once

#include "case/reply.h"
#include "execute/batch.h"
#include "result/result.h"

typedef struct {
    Arena *arena;
    const Stop *stop;
    const Limits *limits;
    const Batch *batch;               /* with the time that the call really had */
    const Function *function;         /* that was called */
    Location where, allocated, freed; /* each may be nowhere */
    Files sources;                    /* as handed in */
} StoppedCall;

/* One or two printable sentences, in the arena. */
const char *wording_of_stop(const StoppedCall *stopped);

/* For FAULT_ADDRESS, FAULT_UNDEFINED and FAULT_RESULT. */
const char *wording_of_bad_access(const StoppedCall *stopped);
const char *wording_of_undefined(const StoppedCall *stopped);
const char *wording_of_bad_result(const StoppedCall *stopped);

/* `line` names where the block was allocated or the request was made, and may be NULL. */
const char *wording_of_leak(Arena *arena, const Leak *leak, const char *line);
const char *wording_of_refusal(Arena *arena, const Refusal *refusal, const char *line);
