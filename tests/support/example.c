#include "support/example.h"

static const char SOURCE[] = "#include <stido.h>\n"
                             "int last(int *list, int n) {\n"
                             "\tint unused; /* </script><b>\"&amp;' */\n"
                             "    return list[n];\n"
                             "}\n"
                             "int ends(int *list, int n) { return list[0] + last(list, n); }\n";

static Failure *kept(Arena *arena, const Failure *failure) {
    return memcpy(ARENA_NEW(arena, Failure, 1), failure, sizeof *failure);
}

static const Diagnostic UNUSED = {
    .message = "unused variable 'unused'",
    .advice = "Nothing reads it.",
    .where = {"lab.c", 3, 6, "last", "\tint unused; /* </script><b>\"&amp;' */"},
};

static Failure *wrong_grid(Arena *arena) {
    Failure failure = {
        .verdict = VERDICT_WRONG_RESULT,
        .title = "two rows",
        .call = "flip(grid, 2)",
        .summary = "grid is wrong after the call.",
        .expected = {"expected", "3 4\n1 2"},
        .actual = {"actual", "3 4\n3 4"},
        .difference = "1 2\n3 4\n^",
        .hint = "Keep a copy of a row before you write over it.",
        .case_number = 2,
    };
    *ARENA_PUSH(arena, failure.inputs, failure.input_count) = (Exhibit){"grid", "1 2\n3 4"};
    *ARENA_PUSH(arena, failure.outputs, failure.output_count) =
        (Exhibit){"printed", "<b>debug</b>\n"};
    return kept(arena, &failure);
}

static Failure *overrun(Arena *arena, const char *call) {
    Failure failure = {
        .verdict = VERDICT_MEMORY_ERROR,
        .call = call,
        .summary = "It read 1 element past the end of list.",
        .case_number = 1,
    };
    *ARENA_PUSH(arena, failure.trace, failure.trace_count) =
        (Location){"lab.c", 4, 12, "last", "    return list[n];"};
    *ARENA_PUSH(arena, failure.trace, failure.trace_count) = (Location){
        "lab.c", 6, 47, "ends", "int ends(int *list, int n) { return list[0] + last(list, n); }"};
    *ARENA_PUSH(arena, failure.diagnostics, failure.diagnostic_count) = UNUSED;
    return kept(arena, &failure);
}

static StepResult *add_step(Result *result, const char *id, const char *title, Failure *listed,
                            Failure *swept) {
    Arena *arena = result->arena;
    StepResult *step = ARENA_PUSH(arena, result->steps, result->step_count);
    *step = (StepResult){.id = id, .title = title, .max_score = 2 * POINT};
    for (size_t i = 0; i < 2; i++) {
        Failure *failure = i == 0 ? listed : swept;
        GroupResult *group = ARENA_PUSH(arena, step->groups, step->group_count);
        *group = (GroupResult){.name = i == 0 ? "examples" : "every <input>",
                               .max_score = i == 0 ? 67 : 133,
                               .total_cases = i == 0 ? 3 : 1093,
                               .failure = failure};
        group->cases = failure != NULL ? failure->case_number : group->total_cases;
        group->score = failure != NULL ? 0 : group->max_score;
        step->score += group->score;
        result->cases += group->cases;
    }
    result->score += step->score;
    return step;
}

Result *example_result(void) {
    Result *result = result_new();
    Arena *arena = result->arena;
    result->assignment = "lab";
    result->title = "Lists & <grids>";
    result->student = "s01";
    result->max_score = 6 * POINT;
    result->withheld = 1200;
    add_step(result, "sum", "Add up a list", NULL, NULL)->groups[0].advice = "It leaked 4 bytes.";
    add_step(result, "flip", "Flip a grid", wrong_grid(arena), NULL);
    add_step(result, "last", "The last element", overrun(arena, "ends({1}, 1)"),
             overrun(arena, "ends({0}, 1)"));
    StepResult *bonus = add_step(result, "extra", "Go further", NULL, NULL);
    bonus->bonus = true;
    *ARENA_PUSH(arena, bonus->borrowed, bonus->borrowed_count) = "flip";
    *ARENA_PUSH(arena, bonus->borrowed, bonus->borrowed_count) = "last";
    *ARENA_PUSH(arena, result->penalties, result->penalty_count) = (Penalty){"One day late.", 50};
    result->score -= 50;
    *ARENA_PUSH(arena, result->diagnostics, result->diagnostic_count) = UNUSED;
    *ARENA_PUSH(arena, result->diagnostics, result->diagnostic_count) = (Diagnostic){
        .is_error = true,
        .message = "stido.h: No such file or directory",
        .where = {"lab.c", 1, 10, NULL, "#include <stido.h>"},
    };
    result_add_note(result, "Lab1.c was graded as lab.c.", true);
    *ARENA_PUSH(arena, result->sources, result->source_count) = (Source){"lab.c", "Lab1.c", SOURCE};
    *ARENA_PUSH(arena, result->protections, result->protection_count) = "landlock";
    return result;
}
