#include "spec/step.h"

bool group_calls(const Group *group, const Function *function) {
    for (const Case *test = group->cases; test < group->cases + group->case_count; test++) {
        for (size_t i = 0; i < test->call_count; i++) {
            if (test->calls[i].function == function ||
                test->calls[i].function->releaser == function) {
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
