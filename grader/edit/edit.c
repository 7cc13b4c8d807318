#include "edit/site.h"

void edits_of_statements(Edits *edits, const Functions *functions, const Statements *statements) {
    for (size_t f = 0; f < functions->sources->count; f++) {
        const File *file = &functions->sources->items[f];
        Names names = names_read(functions->arena, &functions->outlines[f], statements);
        EditSite site = {functions->arena, edits, file, statements, .names = &names};
        for (size_t i = 0; i < statements->count; i++) {
            site.statement = &statements->items[i];
            if (site.statement->file == file->name) {
                size_t first = edits->count;
                edit_formats(&site);
                while (first < edits->count) {
                    edits->items[first++].is_text = true;
                }
                edit_declarations(&site);
                edit_flow(&site);
                edit_operands(&site);
            }
        }
    }
}

Bytes edit_apply(Arena *arena, const Edit *edit) {
    Bytes source = edit->file->content;
    GString *text = g_string_new_len(source.data, (gssize)source.size);
    gssize start = edit->old.data - source.data;
    g_string_erase(text, start, (gssize)edit->old.size);
    return arena_take(arena, g_string_insert(text, start, edit->replacement));
}

Files edit_sources(Arena *arena, const Files *sources, const Edit *edit) {
    Files changed = {0};
    for (const File *file = sources->items; file < sources->items + sources->count; file++) {
        bool is_changed = edit != NULL && edit->file == file;
        files_add(arena, &changed, file->name,
                  is_changed ? edit_apply(arena, edit) : file->content);
    }
    return changed;
}
