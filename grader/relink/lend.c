#include "relink/lend.h"

#include "compile/link.h"
#include "compile/symbols.h"
#include "header/interface.h"
#include "relink/suite.h"

/* A lent function must work on the same variables of the header as the student's functions do. */
static void share_variables(const Toolchain *toolchain, const Files *objects, Argv *edit) {
    GHashTable *interface = interface_read(toolchain->arena, &toolchain->assignment->provided);
    Symbols own = {0};
    for (size_t i = 0; i < objects->count; i++) {
        symbols_add(toolchain->arena, &own, objects->items[i].content);
    }
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(interface, NULL);
    for (char **name = names; *name != NULL; name++) {
        if (interface_find(interface, *name) == AS_VARIABLE &&
            g_hash_table_contains(own.strong, *name)) {
            argv_add(edit, "-G", *name, "-W", *name);
        }
    }
}

/* The linker takes a strong definition, or else the first weak one. So the student's lent functions
 * are made weak, and so are the reference's others, which come after the stubs and never win. */
static bool lend(BuildDir *dir, const Support *support, const char *const *lent, Files *objects,
                 GError **error) {
    Arena *arena = dir->toolchain->arena;
    for (size_t i = 0; i < objects->count; i++) {
        if (strcmp(objects->items[i].name, SUPPORT_OBJECT) == 0) {
            continue; /* its stubs are weak already */
        }
        Argv *edit = argv_new("objcopy");
        for (const char *const *name = lent; *name != NULL; name++) {
            argv_add(edit, "-W", *name);
        }
        if (!link_edit_object(dir, &objects->items[i], edit, error)) {
            return false;
        }
    }
    File lendable = {"cgrade-lent.o", support->lendable};
    Argv *edit = argv_new("objcopy");
    for (size_t i = 0; i < dir->toolchain->assignment->function_count; i++) {
        const Function *function = dir->toolchain->assignment->functions[i];
        if (function->role == ROLE_GRADED) {
            argv_add(edit, "-G", function->name);
        }
        if (function->role == ROLE_GRADED && !g_strv_contains(lent, function->name)) {
            argv_add(edit, "-W", function->name);
        }
    }
    share_variables(dir->toolchain, objects, edit);
    bool edited = link_edit_object(dir, &lendable, edit, error);
    files_add(arena, objects, lendable.name, lendable.content);
    return edited;
}

bool lend_and_link(const Toolchain *toolchain, const Support *support, const Program *program,
                   const char *const *lent, Bytes suite, Bytes *image, GError **error) {
    Files objects = {0};
    *image = bytes_of("");
    if (program->image.size == 0) {
        return true;
    }
    if (suite.size > 0) {
        bool ok = suite_link(toolchain, program, suite, &objects, image, error);
        if (!ok || *lent == NULL || image->size == 0) {
            return ok;
        }
    }
    for (size_t i = 0; suite.size == 0 && i < program->objects.count; i++) {
        files_add(toolchain->arena, &objects, program->objects.items[i].name,
                  program->objects.items[i].content);
    }
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    Facts facts;
    return dir != NULL && lend(dir, support, lent, &objects, error) &&
           link_image(dir, &objects, (const char *[]){suite.size > 0 ? "cmocka" : NULL, NULL},
                      image, &facts, error);
}
