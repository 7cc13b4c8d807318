#include "fix/task.h"

GradedStep task_step(const FixTask *task, size_t index) {
    const StepResult *result = &task->result->steps[index];
    const Step *step = task->prepared->assignment->steps;
    while (strcmp(step->id, result->id) != 0) {
        step++;
    }
    return (GradedStep){step, result, step_plan(task->arena, task->prepared, step, false)};
}

size_t task_first_failure(const FixTask *task, const StepResult *step) {
    size_t index = 0;
    while (index < step->group_count &&
           (step->groups[index].failure == NULL || !task_sees(task, &step->groups[index]))) {
        index++;
    }
    return index;
}
