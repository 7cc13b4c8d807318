#include "case/written.h"

bool call_leaves_files_to_check(const Call *call) {
    bool leaves = false;
    for (size_t a = 0; a < call->answer_count; a++) {
        const Value *files = &call->answers[a][PART_FILES];
        for (size_t i = 0; files->kind == VALUE_LIST && i < files->count; i++) {
            leaves |= files->items[i].kind == VALUE_UNSET;
        }
    }
    return leaves;
}

void give_written_files(Arena *arena, const Call *call, const Value *parts, Call *check) {
    if (parts == NULL || !call_leaves_files_to_check(call)) {
        return;
    }
    for (size_t i = 0; i < call->input_files.count; i++) {
        const File *file = &call->input_files.items[i];
        if (!g_strv_contains(call->output_files, file->name)) {
            files_add(arena, &check->input_files, file->name, file->content);
        }
    }
    for (size_t i = 0; i < call->output_file_count; i++) {
        const Value *file = &parts[PART_FILES].items[i];
        if (file->kind == VALUE_STRING) {
            files_add(arena, &check->input_files, call->output_files[i], value_bytes(file));
        }
    }
    /* The runner first removes these, so none is left from the case before. */
    check->output_files = call->output_files;
    check->output_file_count = call->output_file_count;
}
