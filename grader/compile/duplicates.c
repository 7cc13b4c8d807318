#include "compile/duplicates.h"

#include "compile/folders.h"
#include "compile/link_edit.h"
#include "compile/symbols.h"
#include "source/paths.h"

enum { MOST_NAMED = 5, MOST_NOTES = 10, MOST_HIDDEN = 2000 };

typedef struct {
    BuildDir *dir;
    GHashTable *owners; /* the file that defined each name first */
    SalvageNotes *notes;
} Settling;

static void note_duplicates(const Settling *work, const char *file, const GPtrArray *functions) {
    Arena *arena = work->dir->toolchain->arena;
    const char *first = g_hash_table_lookup(work->owners, functions->pdata[0]);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(functions->len, MOST_NAMED + 1); i++) {
        const char *owner = g_hash_table_lookup(work->owners, functions->pdata[i]);
        g_string_append_printf(list, "%s%.80s", i > 0 ? ", " : "",
                               i < MOST_NAMED ? (char *)functions->pdata[i] : "and more");
        first = owner == first ? first : "the earlier file";
    }
    if (work->notes->count < MOST_NOTES) {
        *ARENA_PUSH(arena, work->notes->items, work->notes->count) = (SalvageNote){
            arena_printf(arena, "Both %s and %s define %s. The version in %s was graded.", first,
                         file, list->str, first),
            true};
    }
}

/* A variable alone is no sign of a second program. Two of those do not link, as by hand. */
static bool settle(const Settling *work, const char *file, File *object, GError **error) {
    Symbols own = {0};
    symbols_add(work->dir->toolchain->arena, &own, object->content);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(own.strong), (GCompareFunc)strcmp);
    g_autoptr(GPtrArray) functions = g_ptr_array_new();
    g_autoptr(Argv) edit = argv_new("objcopy");
    for (const GList *name = names; name != NULL; name = name->next) {
        if (!g_hash_table_contains(work->owners, name->data)) {
            g_hash_table_insert(work->owners, name->data, (char *)file);
        } else if (edit->len < MOST_HIDDEN && strlen(name->data) < 256) {
            argv_add(edit, "-L", name->data);
            if (g_hash_table_contains(own.functions, name->data)) {
                g_ptr_array_add(functions, name->data);
            }
        }
    }
    if (functions->len == 0) {
        return true;
    }
    note_duplicates(work, file, functions);
    return link_edit_object(work->dir, object, g_steal_pointer(&edit), error);
}

bool duplicates_settle(BuildDir *dir, const Files *sources, Files *objects, SalvageNotes *notes,
                       GError **error) {
    const Assignment *assignment = dir->toolchain->assignment;
    *notes = (SalvageNotes){0};
    if (!paths_have_pattern(assignment->submit)) {
        return true;
    }
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    File *object = objects->items;
    bool ok = true;
    for (const File *file = sources->items; ok && file < sources->items + sources->count; file++) {
        ok = !is_compiled_alone(assignment, sources, file) ||
             settle(&(Settling){dir, owners, notes}, file->name, object++, error);
    }
    return ok;
}
