#include "compile/lend.h"

#include "compile/link.h"

/* The linker takes a strong definition, or else the first weak one. So the student's lent functions
 * are made weak, and so are the reference's others, which come after the stubs and never win. */
static bool lend(BuildDir *dir, const Support *support, const char *const *lent, Files *objects,
                 GError **error) {
    Arena *arena = dir->toolchain->arena;
    /* The last object is the support code, whose stubs are weak already. */
    for (size_t i = 0; i + 1 < objects->count; i++) {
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
    bool edited = link_edit_object(dir, &lendable, edit, error);
    files_add(arena, objects, lendable.name, lendable.content);
    return edited;
}

bool lend_and_link(const Toolchain *toolchain, const Support *support, const Program *program,
                   const char *const *lent, Bytes suite, Bytes *image, GError **error) {
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    Files objects = {0};
    for (size_t i = 0; i < program->objects.count; i++) {
        files_add(toolchain->arena, &objects, program->objects.items[i].name,
                  program->objects.items[i].content);
    }
    if (dir == NULL || (*lent != NULL && !lend(dir, support, lent, &objects, error))) {
        return false;
    }
    if (suite.size > 0) {
        files_add(toolchain->arena, &objects, "cgrade-suite.o", suite);
    }
    Facts facts;
    return link_image(dir, &objects, (const char *[]){suite.size > 0 ? "cmocka" : NULL, NULL},
                      image, &facts, error);
}
