/* Files that a case leaves to its check, with `writes: { NAME: { by: check } }`. In an answer, such
 * a file is a VALUE_UNSET among the items of PART_FILES. */
#pragma once

#include "spec/call.h"

bool call_leaves_files_to_check(const Call *call);

/* Puts into the working folder of `check` what the call's had at its end: the files that it was
 * given, and those that it wrote. Does nothing unless the call leaves some to its check. */
void give_written_files(Arena *arena, const Call *call, const Value *parts, Call *check);
