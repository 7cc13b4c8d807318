#include "render/places.h"

#include "base/text.h"

Location source_place(Arena *arena, const Result *result, const char *file, size_t line) {
    const Source *source = result_source(result, file);
    if (source == NULL || line == 0) {
        return (Location){0};
    }
    Bytes text = bytes_of(source->text);
    size_t count = text_count_lines(text);
    line = MIN(line, MAX(count, 1));
    return (Location){
        .file = source->name, .line = line, .text = arena_bytes(arena, text_line(text, line)).data};
}

Location fix_place(Arena *arena, const Result *result, const StepResult *step) {
    return step->fix_count > 0 ? source_place(arena, result, step->fix->file, step->fix->line)
                               : (Location){0};
}

Location failure_place(Arena *arena, const Result *result, GroupRef at) {
    const Failure *failure = at.group->failure;
    const Location none = {0};
    bool has_error = failure->diagnostic_count > 0 && failure->diagnostics->is_error;
    const Location candidates[] = {
        failure->trace_count > 0 ? *failure->trace : none,
        has_error ? failure->diagnostics->where : none, fix_place(arena, result, at.step),
        at.step->suspect_count > 0 ? *at.step->suspects : none, failure->function};
    Location place = none;
    for (size_t i = 0; place.file == NULL && i < G_N_ELEMENTS(candidates); i++) {
        place = source_place(arena, result, candidates[i].file, candidates[i].line);
    }
    return place;
}
