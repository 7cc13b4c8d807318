#include "explain/unwritten.h"

#include "base/text.h"
#include "compile/lines.h"
#include "judge/unwritten.h"

static const char *of_local(Arena *arena, const Unset *unset) {
    const char *name = text_one_line(arena, bytes_of(unset->name));
    switch (unset->kind) {
    case UNSET_VARIABLE:
        return arena_printf(arena, "%s, declared on line %zu, is used before it is given a value",
                            name, unset->line);
    case UNSET_ARRAY:
        return arena_printf(
            arena, "An element of %s, declared on line %zu, is used before it is given a value",
            name, unset->line);
    case UNSET_RESULT:
        break;
    }
    return arena_printf(arena, "%s ends on line %zu without returning a value", name, unset->line);
}

/* Leaves `cause` NULL if the runner's report, which student code can forge, names nothing. */
static bool name_culprit(Grading *grading, Findings *findings, Unwritten culprit,
                         const Build *build, const Function *called, const char **cause,
                         Location *place, GError **error) {
    Arena *arena = findings->arena;
    if (culprit.kind == UNWRITTEN_LOCAL && culprit.number < grading->unsets.count) {
        const Unset *unset = &grading->unsets.items[culprit.number];
        *place = findings_locate(findings, unset->file, unset->line, 0);
        *cause = of_local(arena, unset);
    } else if (culprit.kind == UNWRITTEN_OUTPUT && culprit.number < called->param_count) {
        *cause = arena_printf(arena, "*%s is used before it is given a value",
                              called->params[culprit.number].name);
    } else if (culprit.kind == UNWRITTEN_BLOCK) {
        SourceLine line;
        if (!lines_resolve(&grading->toolchain, build->image, &(uint64_t){culprit.number}, 1, &line,
                           error)) {
            return false;
        }
        *place = findings_locate(findings, line.file, line.line, 0);
        *cause =
            place->file == NULL
                ? "Part of an allocated block is used before it is given a value"
                : arena_printf(
                      arena,
                      "Part of the block allocated on line %zu is used before it is given a value",
                      place->line);
    }
    return true;
}

bool explain_unwritten(Grading *grading, Findings *findings, const GroupRun *run,
                       const Function *called, Failure *failure, GError **error) {
    /* Without sanitizers an overrun reads its neighbours, which would then be blamed. */
    if (failure->verdict == VERDICT_MEMORY_ERROR && !run->batch.fills.is_on) {
        return true;
    }
    Unwritten culprit;
    const Build *build = NULL;
    const char *cause = run->batch.fills.is_on && run->tolerated == NULL
                            ? "Something is used before it is given a value"
                            : NULL;
    Location place = {0};
    if (run->tolerated == NULL &&
        (!unwritten_blame(grading, run, &culprit, &build, error) ||
         !name_culprit(grading, findings, culprit, build, called, &cause, &place, error))) {
        return false;
    }
    if (cause != NULL) {
        failure->summary = arena_printf(findings->arena, "%s, so what happens depends on luck. %s",
                                        cause, failure->summary);
    }
    if (place.file != NULL && failure->trace_count == 0) {
        *ARENA_PUSH(findings->arena, failure->trace, failure->trace_count) = place;
    }
    return true;
}
