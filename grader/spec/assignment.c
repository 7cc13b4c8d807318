#include "spec/assignment.h"

#include "base/text.h"
#include "source/paths.h"

bool assignment_submits(const Assignment *assignment, const char *name) {
    return files_find(&assignment->provided, name) == NULL &&
           path_matches(assignment->submit, name);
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
