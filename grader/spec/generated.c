/* A group whose inputs come from a sweep or a generator. */
#include "spec/loader.h"

bool generated_read(const Loader *loader, Group *group, Case *pattern) {
    if (!case_read(loader, group->node, NULL, pattern)) {
        return false;
    }
    const Call *call = pattern->calls;
    const Node *maker = setting(group->node, "made_by");
    const Node *filter = setting(group->node, "where");
    group->kind = maker != NULL ? GROUP_MADE : GROUP_SWEEP;
    if (maker != NULL) {
        group->generator = catalog_generator(loader->catalog, maker, call->function, loader->error);
    } else {
        group->sweep = sweep_read(loader->arena, &loader->assignment->grid, call->function,
                                  call->args, group->node, loader->error);
    }
    if (group->generator == NULL && group->sweep == NULL) {
        return false;
    }
    if (filter != NULL) {
        group->filter = catalog_filter(loader->catalog, filter, call->function, loader->error);
    }
    return filter == NULL || group->filter != NULL;
}
