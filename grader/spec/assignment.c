#include "spec/assignment.h"

#include "base/text.h"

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

void assignment_free(Assignment *assignment) {
    if (assignment != NULL) {
        arena_free(assignment->arena);
    }
}

Result *assignment_result(const Assignment *assignment) {
    Result *result = result_new();
    if (assignment == NULL) {
        return result;
    }
    result->assignment = text_one_line(result->arena, bytes_of(assignment->name));
    result->title = text_one_line(result->arena, bytes_of(assignment->title));
    result->withheld = assignment->withheld;
    for (size_t i = 0; i < assignment->step_count; i++) {
        result->max_score += assignment->steps[i].bonus ? 0 : assignment->steps[i].points;
    }
    return result;
}
