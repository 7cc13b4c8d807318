#include "explain/unwritten.h"

#include "base/text.h"
#include "compile/lines.h"
#include "judge/unwritten.h"

static const char *of_local(const Findings *findings, const Unset *unset) {
    Arena *arena = findings->arena;
    const char *line = text_line_name(arena, findings->sources->count, unset->file, unset->line);
    const char *name = text_one_line(arena, bytes_of(unset->name));
    switch (unset->kind) {
    case UNSET_VARIABLE:
        return arena_printf(arena, "%s, declared on line %s, is used before it is given a value",
                            name, line);
    case UNSET_ARRAY:
    case UNSET_TEXT:
        return arena_printf(
            arena, "An element of %s, declared on line %s, is used before it is given a value",
            name, line);
    case UNSET_RESULT:
        break;
    }
    return arena_printf(arena, "%s ends on line %s without returning a value", name, line);
}

static const char *of_output(Arena *arena, const Assignment *assignment, size_t number) {
    const Function *function = number / MAX_PARAMS < assignment->function_count
                                   ? assignment->functions[number / MAX_PARAMS]
                                   : NULL;
    return function != NULL && number % MAX_PARAMS < function->param_count
               ? arena_printf(arena, "*%s is used before it is given a value",
                              function->params[number % MAX_PARAMS].name)
               : NULL;
}

static const char *of_block(Arena *arena, const char *line) {
    return arena_printf(arena, "Part of a block%s is used before it is given a value",
                        line != NULL ? arena_printf(arena, " allocated on line %s", line) : "");
}

bool explain_unwritten(Grading *grading, Findings *findings, const GroupRun *run, UnsetBlame *blame,
                       GError **error) {
    Arena *arena = findings->arena;
    Unwritten culprit; /* untrusted, like all that a runner reports */
    const Build *build = NULL;
    if (!unwritten_blame(grading, run, &culprit, &build, error)) {
        return false;
    }
    const char *words = run->is_by_luck ? "Something is used before it is given a value" : NULL;
    Location place = {0};
    bool is_part = culprit.kind == UNWRITTEN_BLOCK;
    if (culprit.kind == UNWRITTEN_LOCAL && culprit.number < grading->unsets.count) {
        const Unset *unset = &grading->unsets.items[culprit.number];
        place = findings_locate(findings, unset->file, unset->line, 0);
        words = of_local(findings, unset);
        is_part = unset->kind == UNSET_ARRAY || unset->kind == UNSET_TEXT;
        blame->name = unset->kind == UNSET_VARIABLE ? arena_strdup(arena, unset->name) : NULL;
        blame->text =
            unset->kind == UNSET_TEXT ? text_one_line(arena, bytes_of(unset->name)) : NULL;
    } else if (culprit.kind == UNWRITTEN_OUTPUT) {
        words = of_output(arena, grading->prepared->assignment, culprit.number);
    } else if (culprit.kind == UNWRITTEN_BLOCK) {
        SourceLine line;
        if (!lines_resolve(&grading->toolchain, build->image, &(uint64_t){culprit.number}, 1, &line,
                           error)) {
            return false;
        }
        place = findings_locate(findings, line.file, line.line, 0);
        words = of_block(arena, findings_line(findings, &place));
        blame->text = "a string in an allocated block";
    }
    blame->words =
        words != NULL
            ? arena_printf(arena, "%s, so what happens depends on luck.%s", words,
                           is_part
                               ? " Either the code that fills it misses some, or an index is wrong."
                               : "")
            : NULL;
    blame->place = place;
    return true;
}
