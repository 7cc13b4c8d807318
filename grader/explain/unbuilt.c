#include "explain/unbuilt.h"

#include "base/text.h"

void explain_unbuilt(const Grading *grading, Findings *findings, Failure *failure) {
    failure->verdict = VERDICT_BUILD_ERROR;
    bool has_image = grading->program.image.size > 0;
    failure->summary = has_image ? "Your code could not be linked with these tests."
                                 : "Your code does not build, so none of it could be run.";
    findings_add_errors(findings, NULL, failure);
}

static bool is_assigned(const Assignment *assignment, const char *name) {
    for (size_t i = 0; i < assignment->function_count; i++) {
        if (strcmp(assignment->functions[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

void explain_missing(const Grading *grading, Findings *findings, const Function *called,
                     const Fault *fault, Failure *failure) {
    Arena *arena = findings->arena;
    const char *name = text_one_line(arena, bytes_of(fault->function));
    findings_add_errors(findings, name, failure);
    bool is_broken = failure->diagnostic_count > 0;
    const char *similar = is_broken ? NULL : findings_similar_function(findings, name);
    const char *advice = "";
    if (g_strcmp0(similar, name) == 0) {
        advice = " You wrote one, but it cannot be called from another file. Is it static?";
    } else if (similar != NULL && !is_assigned(grading->prepared->assignment, similar)) {
        advice =
            arena_printf(arena, " Is %s meant to be it? The name must match exactly.", similar);
    }
    bool is_direct = called->role != ROLE_GRADED || strcmp(called->name, name) == 0;
    failure->verdict = is_broken ? VERDICT_BUILD_ERROR : VERDICT_MISSING_FUNCTION;
    failure->summary = arena_printf(arena, "%s%s%s%s %s.%s", is_direct ? "" : called->name,
                                    is_direct ? "" : " needs ", name, is_direct ? "" : ", which",
                                    is_broken ? "does not build" : "is missing", advice);
}
