#include "compile/mocks.h"

#include "compile/link_edit.h"
#include "compile/symbols.h"
#include "source/included.h"
#include "source/paths.h"

#define REAL "cgrade_real_"
#define MOCK "cgrade_mock_"

void mocks_prepare(Argv *argv, const Toolchain *toolchain, bool joins) {
    for (const char **name = toolchain->assignment->build.wrapped; *name != NULL; name++) {
        argv_add(argv, arena_printf(toolchain->arena, "-D__real_%s=" REAL "%s", *name, *name),
                 joins ? arena_printf(toolchain->arena, "-Wl,--wrap=%s", *name) : NULL);
    }
}

/* objcopy gives no two symbols the same name in one run, so there is a run for each prefix. */
static bool rename_prefixed(BuildDir *dir, const Symbols *all, const char *prefix, File *object,
                            GError **error) {
    Arena *arena = dir->toolchain->arena;
    Symbols own = {0};
    symbols_add(arena, &own, object->content);
    g_autoptr(Argv) edit = argv_new("objcopy");
    for (const char **name = dir->toolchain->assignment->build.wrapped; *name != NULL; name++) {
        const char *from = arena_printf(arena, "%s%s", prefix, *name);
        bool is_mock = strcmp(prefix, REAL) != 0 &&
                       g_hash_table_contains(all->defined, arena_printf(arena, "__wrap_%s", *name));
        if (*prefix == '\0' ? is_mock && g_hash_table_contains(own.used, from)
                            : g_hash_table_contains(own.used, from) ||
                                  g_hash_table_contains(own.defined, from)) {
            argv_add(edit, arena_printf(arena, "--redefine-sym=%s=%s%s", from, is_mock ? MOCK : "",
                                        *name));
        }
    }
    return edit->len == 1 || link_edit_object(dir, object, g_steal_pointer(&edit), error);
}

bool mocks_apply(BuildDir *dir, const Files *objects, Files *edited, GError **error) {
    Arena *arena = dir->toolchain->arena;
    *edited = files_joined(arena, objects, &(Files){0});
    if (*dir->toolchain->assignment->build.wrapped == NULL) {
        return true;
    }
    Symbols all = {0};
    for (size_t i = 0; i < objects->count; i++) {
        symbols_add(arena, &all, objects->items[i].content);
    }
    bool ok = true;
    for (File *object = edited->items; ok && object < edited->items + edited->count; object++) {
        ok = rename_prefixed(dir, &all, "", object, error) &&
             rename_prefixed(dir, &all, "__wrap_", object, error) &&
             rename_prefixed(dir, &all, REAL, object, error);
    }
    return ok;
}

const char **mocks_provided(Arena *arena, const Assignment *assignment) {
    GHashTable *words = included_words(arena, &assignment->provided);
    const char **options = NULL;
    size_t count = 0;
    for (const char **name = assignment->build.wrapped; *name != NULL; name++) {
        if (g_hash_table_contains(words, arena_printf(arena, "__wrap_%s", *name))) {
            *ARENA_PUSH(arena, options, count) = arena_printf(arena, "-Wl,--wrap=%s", *name);
        }
    }
    *ARENA_PUSH(arena, options, count) = NULL;
    return options;
}
