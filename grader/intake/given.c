#include "intake/given.h"

#include "intake/gather.h"
#include "intake/saved.h"

Files given_sources(Arena *arena, const Assignment *assignment) {
    Gathered gathered = {.arena = arena, .submit = assignment->submit};
    if (assignment->template_folder != NULL) {
        gather_path(&gathered, arena_printf(arena, "%s/.", assignment->template_folder), "");
    }
    return gathered.sources;
}

static const char *sum_of(Arena *arena, Bytes content) {
    return arena_own(
        arena,
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)content.data, content.size),
        g_free);
}

static const char *sum_of_text(Arena *arena, const File *file) {
    Bytes saved = saved_as_text(arena, file, &(Note){0});
    GString *text = g_string_new_len(saved.data, (gssize)saved.size);
    g_string_replace(text, "\r\n", "\n", 0);
    return sum_of(arena, arena_take(arena, text));
}

/* A handout keeps no copy of the whole template, only the checksums of the files that it wrote. */
static const char *known_sums(Arena *arena, const Assignment *assignment) {
    Bytes listed = bytes_of("");
    if (assignment->reference_folder == NULL && assignment->template_folder != NULL) {
        file_read(arena, arena_printf(arena, "%s/../handout.sums", assignment->template_folder),
                  SOURCE_LIMIT, &listed, NULL);
    }
    GString *sums = g_string_new_len(listed.data, (gssize)listed.size);
    Files template = given_sources(arena, assignment);
    const Files *sets[] = {&template, &assignment->provided, &assignment->checks};
    for (size_t s = 0; s < G_N_ELEMENTS(sets); s++) {
        for (size_t i = 0; i < sets[s]->count; i++) {
            g_string_append_printf(sums, "%s\n", sum_of_text(arena, &sets[s]->items[i]));
        }
    }
    return arena_take(arena, sums).data;
}

Files given_leave_out(Arena *arena, const Assignment *assignment, const Files *files) {
    const char *sums = files->count > 0 ? known_sums(arena, assignment) : "";
    Files own = {0};
    for (const File *file = files->items; file < files->items + files->count; file++) {
        if (strstr(sums, sum_of(arena, file->content)) == NULL &&
            strstr(sums, sum_of_text(arena, file)) == NULL) {
            files_add(arena, &own, file->name, file->content);
        }
    }
    return own;
}
