/* Feeds bytes that a runner might send to everything in the judge that reads them. */
#pragma once

#include "base/bytes.h"

/* Takes a few cases from each group of these specs. They last until the program ends. */
void hostile_prepare(const char *const *specs);

size_t hostile_case_count(void);

/* What the reference replies to that case; empty if it is not asked. */
Bytes hostile_reference_reply(size_t number);

/* Takes `bytes` as the reply to that case, and as the state of a job that died in it, and explains
 * each. Returns whether the reply would pass, checks aside. */
bool hostile_judge(size_t number, Bytes bytes);
