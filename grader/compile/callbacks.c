#include "compile/callbacks.h"

#include "compile/compiler.h"
#include "compile/joined.h"
#include "compile/link_edit.h"
#include "compile/symbols.h"

bool callbacks_build(BuildDir *dir, bool sanitized, Bytes *object, GError **error) {
    const Toolchain *toolchain = dir->toolchain;
    const Assignment *assignment = toolchain->assignment;
    Files sources = {0};
    for (const char **name = assignment->public_checks; *name != NULL; name++) {
        if (g_str_has_suffix(*name, ".c")) {
            files_add(toolchain->arena, &sources, *name,
                      files_find(&assignment->checks, *name)->content);
        }
    }
    *object = bytes_of("");
    if (assignment->callbacks == NULL || sources.count == 0) {
        return true;
    }
    Argv *argv = instructor_argv(toolchain);
    argv_add(argv, "-g0");
    if (sanitized) {
        compiler_sanitize(argv, toolchain->compiler, false);
    }
    File built = {.name = "cgrade-public.o"};
    if (!compile_together(dir, argv, &sources, "the public checks", &built, error)) {
        return false;
    }
    Symbols symbols = {0};
    symbols_add(toolchain->arena, &symbols, built.content);
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(symbols.defined, NULL);
    g_autoptr(Argv) edit = argv_new("objcopy");
    bool is_needed = false;
    for (char **name = names; *name != NULL; name++) {
        is_needed |= g_strv_contains(assignment->callbacks, *name);
        argv_add(edit, arena_printf(toolchain->arena, "--redefine-sym=%s=" PUBLIC_PREFIX "%s",
                                    *name, *name));
    }
    if (is_needed && !link_edit_object(dir, &built, g_steal_pointer(&edit), error)) {
        return false;
    }
    *object = is_needed ? built.content : *object;
    return true;
}
