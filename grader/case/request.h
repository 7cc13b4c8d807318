/* Cases as requests for the runner, and back. A request holds no expected value. */
#pragma once

#include "case/records.h"
#include "spec/assignment.h"

/* A bit for each part of this call that an answer or the check needs, as CALL_WANTED has them. */
uint64_t request_wanted_parts(const Case *test, size_t call);

void request_record(Recorder *requests, const Case *test);

/* The same for a case of one call, with arguments that are already encoded. */
void request_record_input(Recorder *requests, const Case *pattern, Bytes args, Bytes input);

/* A call of one of the instructor's functions, for its result. */
void request_record_call(Recorder *requests, const Function *function, const Value *args);

/* A call of `check` about the case's last call, which left `parts`. For a filter they are NULL. */
void request_record_check(Recorder *requests, Arena *scratch, const Check *check, const Case *test,
                          const Value *parts);

/* The pattern with the calls, arguments and standard input of a request that was made from it. */
Case request_case(Arena *arena, const Case *pattern, Bytes request);
