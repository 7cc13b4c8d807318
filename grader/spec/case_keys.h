/* The keys of a case, by what they are about. */
#pragma once

#define ANSWER_KEYS "returns", "status", "after", "stdout", "stderr", "writes", "errno"
#define CALL_KEYS                                                                                  \
    "call", "stdin", "files", ANSWER_KEYS, "one_of", "expect", "judge", "check", "shapes",         \
        "out_of_memory"
#define CASE_KEYS "title", "hint", "compare"
