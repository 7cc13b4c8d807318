/* A check or filter asks for values by the names of its parameters: `result`, `output`,
 * `list_after` and so on. This file lists what can be asked for about the target function (the
 * Bindables), then matches each parameter against that list by name and type. A generator is
 * matched by position instead, through the parameters of its callback. */
#include "spec/cases/binding.h"

#include "value/shape.h"

/* Something that a check can ask for by name. */
typedef struct {
    const char *name;
    Binding binding;
    const Type *type;    /* NULL for text */
    const char *refusal; /* why a check may not take it, or NULL */
} Bindable;

typedef struct {
    Arena *arena;
    Bindable *items; /* the target's parameters come first, in order */
    size_t count;
} Bindables;

static void add_bindable(Bindables *bindables, const char *name, Binding binding, const Type *type,
                         const char *refusal) {
    if (type != NULL && type->kind == TYPE_VOID) {
        refusal = "the function returns nothing";
    }
    *ARENA_PUSH(bindables->arena, bindables->items, bindables->count) =
        (Bindable){name, binding, type, refusal};
}

static void add_argument(Bindables *bindables, const Param *param, const char *name, size_t index) {
    const char *refusal =
        arena_printf(bindables->arena,
                     "it starts as garbage. A check gets what was written as '%s_after'", name);
    add_bindable(bindables, name, (Binding){BIND_ARGUMENT, index}, param->type,
                 param->mode == PARAM_OUT ? refusal : NULL);
}

static void add_afterwards(Bindables *bindables, const Param *param, const char *name,
                           size_t index) {
    add_bindable(bindables, arena_printf(bindables->arena, "%s_after", name),
                 (Binding){BIND_ACTUAL, PART_PARAMS + index}, param->type,
                 param->mode == PARAM_TAKEN ? "a taken parameter is not read again" : NULL);
    add_bindable(bindables, arena_printf(bindables->arena, "expected_%s", name),
                 (Binding){BIND_EXPECTED, PART_PARAMS + index}, param->type,
                 param_is_written(param) ? NULL
                                         : "only an out or inout parameter has an expected value");
}

static void add_outputs(Bindables *bindables, const Function *target) {
    add_bindable(bindables, "result", (Binding){BIND_ACTUAL, PART_RESULT}, target->result, NULL);
    add_bindable(bindables, "output", (Binding){BIND_ACTUAL, PART_STDOUT}, NULL, NULL);
    add_bindable(bindables, "errors", (Binding){BIND_ACTUAL, PART_STDERR}, NULL, NULL);
    add_bindable(bindables, "expected_result", (Binding){BIND_EXPECTED, PART_RESULT},
                 target->result, NULL);
    add_bindable(bindables, "expected_output", (Binding){BIND_EXPECTED, PART_STDOUT}, NULL, NULL);
    add_bindable(bindables, "error_number", (Binding){BIND_ACTUAL, PART_ERRNO}, &ERRNO_TYPE, NULL);
}

/* The first of a name wins: the reference's names, then our own words, then the header's. */
static void add_all(Bindables *bindables, const Function *target, bool has_outputs) {
    const Param *params = target->params;
    for (size_t i = 0; i < target->param_count; i++) {
        add_argument(bindables, &params[i],
                     params[i].other_name != NULL ? params[i].other_name : params[i].name, i);
    }
    add_bindable(bindables, "input", (Binding){BIND_STDIN, 0}, NULL, NULL);
    if (has_outputs) {
        add_outputs(bindables, target);
    }
    for (size_t i = 0; i < target->param_count; i++) {
        if (params[i].other_name != NULL) {
            add_argument(bindables, &params[i], params[i].name, i);
        }
        if (has_outputs && params[i].other_name != NULL) {
            add_afterwards(bindables, &params[i], params[i].other_name, i);
        }
        if (has_outputs) {
            add_afterwards(bindables, &params[i], params[i].name, i);
        }
    }
}

static bool is_text(const Type *type) {
    return type->kind == TYPE_POINTER && type->element->kind == TYPE_CHAR;
}

static bool check_bindable(const Bindable *bindable, const Param *param, const Node *name,
                           GError **error) {
    if (bindable->refusal != NULL) {
        return node_fail(name, error, "%s cannot take '%s': %s", name->text.data, param->name,
                         bindable->refusal);
    }
    if (bindable->type != NULL ? !types_agree(bindable->type, param->type)
                               : !is_text(param->type)) {
        return node_fail(name, error, "%s takes '%s' as %s, but it is %s", name->text.data,
                         param->name, param->type->name,
                         bindable->type != NULL ? bindable->type->name : "const char *");
    }
    return true;
}

static const Bindable *find_bindable(const Bindables *bindables, const char *name) {
    for (size_t i = 0; i < bindables->count; i++) {
        if (strcmp(bindables->items[i].name, name) == 0) {
            return &bindables->items[i];
        }
    }
    return NULL;
}

static bool bind_param(const Bindables *bindables, const Param *param, const Node *name,
                       Binding *binding, GError **error) {
    const Bindable *bindable = find_bindable(bindables, param->name);
    if (bindable != NULL) {
        *binding = bindable->binding;
        return check_bindable(bindable, param, name, error);
    }
    const char **names = ARENA_NEW(bindables->arena, const char *, bindables->count + 1);
    for (size_t i = 0, count = 0; i < bindables->count; i++) {
        if (bindables->items[i].refusal == NULL) {
            names[count++] = bindables->items[i].name;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    return node_fail(name, error, "%s has a parameter '%s', but here it can only take: %s",
                     name->text.data, param->name, list);
}

/* The check's parameter that takes this, under any of its names; or -1. */
static int param_bound_to(const Bindables *bindables, const Function *function,
                          const Bindable *wanted) {
    for (size_t i = 0; wanted != NULL && i < function->param_count; i++) {
        const Bindable *taken = find_bindable(bindables, function->params[i].name);
        if (taken != NULL && taken->binding.kind == wanted->binding.kind &&
            taken->binding.index == wanted->binding.index) {
            return (int)i;
        }
    }
    return -1;
}

/* A check's parameters have no shapes, because the runner can lay most arrays out from their values
 * alone. Two lengths must be copied from the target's type all the same: that of variable-length
 * rows, as in `int grid[][cols]`, and a sentinel, such as the NULL after a program's arguments. */
static bool pass_lengths(const Bindables *bindables, const Function *function, const Param *param,
                         const Node *name, GError **error) {
    const Type *theirs = find_bindable(bindables, param->name)->type;
    for (Type *own = (Type *)param->type; theirs != NULL && own != NULL;
         own = (Type *)own->element, theirs = theirs->element) {
        if ((own->kind != TYPE_ARRAY || own->size > 0) && !theirs->length.has_sentinel) {
            continue;
        }
        own->length = theirs->length;
        if (own->length.term_count > 0) {
            return node_fail(name, error, "%s cannot take '%s', whose rows have a computed length",
                             name->text.data, param->name);
        }
        for (size_t i = 0; i < own->length.factor_count; i++) {
            int *factor = &own->length.factors[i];
            const char *wanted =
                *factor == EXTENT_RESULT ? "result" : bindables->items[*factor].name;
            *factor = param_bound_to(bindables, function, find_bindable(bindables, wanted));
            if (*factor < 0) {
                return node_fail(name, error, "%s must also take '%s', for the rows of '%s'",
                                 name->text.data, wanted, param->name);
            }
        }
    }
    return true;
}

static const Check *bind(Catalog *catalog, DebugFunction *definition, const Bindables *bindables,
                         const Node *name, GError **error) {
    Check *check = ARENA_NEW(catalog->assignment->arena, Check, 1);
    Function *function = &definition->function;
    for (size_t i = 0; i < function->param_count; i++) {
        if (!bind_param(bindables, &function->params[i], name, &check->bindings[i], error) ||
            !pass_lengths(bindables, function, &function->params[i], name, error)) {
            return NULL;
        }
    }
    function->role = ROLE_CHECK;
    check->function = catalog_use(catalog, function);
    check->is_public = definition->origin == ORIGIN_PUBLIC_CHECKS;
    return check;
}

static DebugFunction *find(Catalog *catalog, const Node *name, const char *what, GError **error) {
    if (catalog->checks.definition_count == 0) {
        node_fail(name, error, "a %s is a function in checks.c beside the spec, and there is none",
                  what);
        return NULL;
    }
    return catalog_lookup(catalog, &catalog->checks, name, what, error);
}

const Check *catalog_check(Catalog *catalog, const Node *name, const Function *target,
                           GError **error) {
    DebugFunction *definition = find(catalog, name, "check", error);
    if (definition == NULL) {
        return NULL;
    }
    if (!is_text(definition->function.result)) {
        node_fail(name, error, "a check returns const char *, NULL to accept, but %s returns %s",
                  name->text.data, definition->function.result->name);
        return NULL;
    }
    g_autoptr(Arena) scratch = arena_new();
    Bindables bindables = {.arena = scratch};
    add_all(&bindables, target, true);
    return bind(catalog, definition, &bindables, name, error);
}

const Check *catalog_filter(Catalog *catalog, const Node *name, const Function *target,
                            GError **error) {
    DebugFunction *definition = find(catalog, name, "filter", error);
    if (definition == NULL) {
        return NULL;
    }
    if (!type_is_integral(definition->function.result)) {
        node_fail(name, error, "a filter returns bool, but %s returns %s", name->text.data,
                  definition->function.result->name);
        return NULL;
    }
    g_autoptr(Arena) scratch = arena_new();
    Bindables bindables = {.arena = scratch};
    add_all(&bindables, target, false);
    return bind(catalog, definition, &bindables, name, error);
}

static bool emits_for(const Function *generator, const Function *target, bool *emits_input) {
    if (generator->param_count != 1 || generator->params[0].type->kind != TYPE_CALLBACK) {
        return false;
    }
    const Type *emit = generator->params[0].type;
    size_t used = 0;
    for (size_t i = 0; i < target->param_count; i++) {
        const Param *param = &target->params[i];
        if (param->mode != PARAM_OUT &&
            (used == emit->field_count || !types_agree(param->type, emit->fields[used++].type))) {
            return false;
        }
    }
    *emits_input = used < emit->field_count && is_text(emit->fields[used].type);
    return used + *emits_input == emit->field_count;
}

static void explain_generator(const Node *name, const Function *target, GError **error) {
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < target->param_count; i++) {
        if (target->params[i].mode != PARAM_OUT) {
            g_string_append_printf(list, "%s, ", target->params[i].type->name);
        }
    }
    node_fail(name, error,
              "to make inputs for %s, %s must take just void (*emit)(%sconst char *input), in "
              "which input may be left out",
              target->name, name->text.data, list->str);
}

const Function *catalog_generator(Catalog *catalog, const Node *name, const Function *target,
                                  GError **error) {
    const DebugFunction *definition = find(catalog, name, "generator", error);
    if (definition == NULL) {
        return NULL;
    }
    const Assignment *assignment = catalog->assignment;
    for (size_t i = 0; i < assignment->function_count; i++) {
        const Function *used = assignment->functions[i];
        if (used->target == target && strcmp(used->name, definition->function.name) == 0) {
            return used;
        }
    }
    Function *generator = ARENA_NEW(assignment->arena, Function, 1);
    *generator = definition->function;
    generator->role = ROLE_GENERATOR;
    generator->target = target;
    if (!emits_for(generator, target, &generator->emits_input)) {
        explain_generator(name, target, error);
        return NULL;
    }
    return catalog_use(catalog, generator);
}
