#include "edit/edit.h"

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
