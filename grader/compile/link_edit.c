#include "compile/link_edit.h"

bool link_edit_object(BuildDir *dir, File *object, Argv *options, GError **error) {
    g_autoptr(Argv) argv = options;
    argv_add(argv, object->name);
    return work_dir_put(dir->work_dir, object->name, object->content, error) &&
           build_dir_require(dir, argv, error) &&
           build_dir_get(dir, object->name, &object->content, error);
}
