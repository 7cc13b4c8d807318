#include "spec/step.h"

bool group_calls(const Group *group, const Function *function) {
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (size_t i = 0; i < test->call_count; i++) {
            /* A case may call a copy of the function that has other shapes. */
            const Function *called = test->calls[i].function;
            if (called->index == function->index ||
                (called->releaser != NULL && called->releaser->index == function->index)) {
                return true;
            }
        }
    }
    return false;
}

bool step_calls(const Step *step, const Function *function) {
    for (size_t g = 0; g < step->group_count; g++) {
        if (group_calls(&step->groups[g], function)) {
            return true;
        }
    }
    return false;
}
