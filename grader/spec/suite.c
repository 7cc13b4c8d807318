/* A group that is a cmocka suite. */
#include "spec/loader.h"

bool suite_read(const Loader *loader, Group *group, Case *only) {
    const char *path = spec_path(loader->assignment, setting(group->node, "cmocka")->text.data);
    group->kind = GROUP_CMOCKA;
    group->suite.name = arena_own(loader->arena, g_path_get_basename(path), g_free);
    group->suite.content = files_find(&loader->assignment->inputs, path)->content;
    only->node = group->node;
    return setting_text(group->node, "title", &only->title, loader->error) &&
           setting_text(group->node, "hint", &only->hint, loader->error);
}
