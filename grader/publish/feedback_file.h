/* The one file that a student gets back. */
#pragma once

#include "publish/feedback_names.h"

/* Adds the file to `into`, under the entry's name. `result` must be fit for the student to see. */
bool feedback_file_add(Arena *arena, const FeedbackEntry *entry, const Result *result, Files *into,
                       GError **error);
