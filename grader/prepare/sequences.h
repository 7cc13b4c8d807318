/* Makes the cases of a sweep over sequences, shortest first. */
#pragma once

#include "execute/trusted.h"

/* Adds a request for each. The reference is asked only about the choices' conditions. */
bool sequences_record(const Assignment *assignment, TrustedRunner *reference, const Group *group,
                      Recorder *requests, GError **error);
