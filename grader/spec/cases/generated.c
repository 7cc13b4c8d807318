/* A group whose inputs come from a sweep or a generator. */
#include "spec/loader.h"
#include "sweep/template.h"

bool generated_read(const Loader *loader, Group *group, Case *pattern) {
    const Node *description = sweep_description(group->node);
    if (node_get(description, "calls") != NULL && setting(group->node, "call") == NULL) {
        return sequences_read(loader, group, pattern);
    }
    if (!case_read(loader, group->node, NULL, pattern)) {
        return false;
    }
    const Call *call = pattern->calls;
    const Node *maker = setting(group->node, "made_by");
    const Node *filter = setting(group->node, "where");
    group->kind = maker != NULL ? GROUP_MADE : GROUP_SWEEP;
    if (maker != NULL) {
        group->generator = catalog_generator(loader->catalog, maker, call->function, loader->error);
    } else if (call->function->role == ROLE_PROGRAM && input_sweep_is_meant(description)) {
        group->input_sweep =
            input_sweep_read(loader->arena, &loader->assignment->grid, group->node, loader->error);
        group->sweep = group->input_sweep != NULL ? group->input_sweep->sweep : NULL;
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
