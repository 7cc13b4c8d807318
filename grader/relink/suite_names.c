#include "relink/suite_names.h"

#include "compile/link_edit.h"
#include "compile/symbols.h"
#include "header/interface.h"
#include "source/functions.h"
#include "source/paths.h"

bool suite_settle_names(BuildDir *dir, const Files *included, Files *objects, GError **error) {
    Arena *arena = dir->toolchain->arena;
    const Assignment *assignment = dir->toolchain->assignment;
    Files code = files_joined(arena, &assignment->provided, &assignment->reference);
    GHashTable *interface = interface_read(arena, &code);
    GHashTable *students = functions_read(arena, included)->by_name;
    File *suite = &objects->items[objects->count - 1];
    Symbols own = {0};
    symbols_add(arena, &own, suite->content);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(own.strong, NULL);
    g_autoptr(Argv) hide = argv_new("objcopy");
    for (File *other = objects->items; other < suite; other++) {
        Symbols theirs = {0};
        symbols_add(arena, &theirs, other->content);
        g_autoptr(Argv) yield = argv_new("objcopy");
        for (char **name = names; *name != NULL; name++) {
            bool is_mock = interface_find(interface, *name) != NOT_DECLARED &&
                           !g_hash_table_contains(students, *name);
            if (g_hash_table_contains(theirs.strong, *name)) {
                argv_add(is_mock ? yield : hide, is_mock ? "-W" : "-L", *name);
            }
        }
        if (yield->len > 1 && !link_edit_object(dir, other, g_steal_pointer(&yield), error)) {
            return false;
        }
    }
    return hide->len == 1 || link_edit_object(dir, suite, g_steal_pointer(&hide), error);
}
