#include "explain/flexible.h"

#include "source/tokens.h"

enum { DEEPEST_TYPE = 5 };

/* Types may form a cycle, so the search has a depth. */
static const Field *member_in(const Type *type, const Token *name, int depth) {
    if (type == NULL || depth > DEEPEST_TYPE) {
        return NULL;
    }
    const Field *found = flexible_member(type);
    if (found == NULL || !token_is(name, found->name)) {
        found = member_in(type->element, name, depth + 1);
    }
    for (size_t i = 0; found == NULL && i < type->field_count; i++) {
        found = member_in(type->fields[i].type, name, depth + 1);
    }
    return found;
}

static const Field *member_named(const Function *function, const Token *name) {
    const Field *found = member_in(function->result, name, 0);
    for (size_t i = 0; found == NULL && i < function->param_count; i++) {
        found = member_in(function->params[i].type, name, 0);
    }
    return found;
}

/* A struct of the student's own has no Type, but its source says `name[];`. */
static bool is_declared_flexible(Arena *arena, const Files *sources, const Token *name) {
    bool is = false;
    for (size_t i = 0; i < sources->count; i++) {
        Tokens tokens = tokenize(arena, sources->items[i].content);
        for (size_t t = 0; t + 3 < tokens.count; t++) {
            const Token *token = &tokens.items[t];
            is |= bytes_equal(token->text, name->text) && token_is(token + 1, "[") &&
                  token_is(token + 2, "]") && token_is(token + 3, ";");
        }
    }
    return is;
}

static FlexibleUse use_on_line(Arena *arena, const Function *called, const Files *sources,
                               const char *line) {
    FlexibleUse use = {0};
    bool indexes_another = false;
    Tokens tokens = tokenize(arena, bytes_of(line));
    for (size_t i = 0; i < tokens.count; i++) {
        const Token *token = &tokens.items[i];
        bool is_field = i > 0 && token_in(token - 1, "-> .");
        const Field *member = is_field ? member_named(called, token) : NULL;
        use.is_possible |=
            member != NULL || (is_field && is_declared_flexible(arena, sources, token));
        use.member = member != NULL ? member : use.member;
        indexes_another |= member == NULL && i + 1 < tokens.count && token_is(token + 1, "[");
    }
    return indexes_another ? (FlexibleUse){use.is_possible, NULL} : use;
}

FlexibleUse flexible_use(Arena *arena, const Function *called, const Files *sources,
                         const Region *region, const char *line) {
    for (const Param *param = called->params; param < called->params + called->param_count;
         param++) {
        if (strcmp(param->name, region->name) == 0) {
            const Field *member = flexible_member(type_dereferenced(param->type));
            return (FlexibleUse){member != NULL, member};
        }
    }
    bool is_block = strcmp(region->kind, "heap") == 0;
    return is_block && line != NULL ? use_on_line(arena, called, sources, line) : (FlexibleUse){0};
}
