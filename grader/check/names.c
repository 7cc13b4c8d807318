#include "check/names.h"

#include "base/text.h"
#include "compile/compiler.h"
#include "compile/link.h"
#include "compile/symbols.h"
#include "rules/unit.h"
#include "source/outline.h"
#include "yaml/setting.h"

/* Only for suggestions: the linker decides which names exist. */
static const char HEADERS[] = "#include <ctype.h>\n#include <math.h>\n#include <stdio.h>\n"
                              "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n"
                              "#include <unistd.h>\n";

static void add_nodes(GPtrArray *nodes, const Node *list) {
    for (size_t i = 0; i < node_item_count(list); i++) {
        if (!g_ptr_array_find(nodes, node_item(list, i), NULL)) {
            g_ptr_array_add(nodes, (void *)node_item(list, i));
        }
    }
}

static GPtrArray *named_nodes(const Assignment *assignment) {
    GPtrArray *nodes = g_ptr_array_new();
    add_nodes(nodes, setting(setting(assignment->root, "build"), "forbid"));
    for (const Step *step = assignment->steps; step < assignment->steps + assignment->step_count;
         step++) {
        for (size_t g = 0; g < step->group_count; g++) {
            const CodeRules *rules = &step->groups[g].rules;
            for (const CodeRule *rule = rules->items; rule < rules->items + rules->count; rule++) {
                add_nodes(nodes, rule->kind == RULE_CALL ? rule->node : NULL);
                add_nodes(nodes, setting(rule->map, "may_use"));
            }
        }
    }
    return nodes;
}

static void add_functions(Arena *arena, GHashTable *names, Bytes source) {
    Tokens tokens = tokenize(arena, source);
    for (const Token *token = tokens.items; token + 1 < tokens.items + tokens.count; token++) {
        if (token->kind == TOKEN_WORD && token_is(token + 1, "(") && *token->text.data != '_') {
            g_hash_table_add(names, (char *)arena_bytes(arena, token->text).data);
        }
    }
}

static GHashTable *assignment_names(const Toolchain *toolchain, GHashTable *graph) {
    GHashTable *names = unit_table_new(toolchain->arena);
    GHashTableIter units;
    g_hash_table_iter_init(&units, graph);
    for (const CodeUnit *unit = NULL; g_hash_table_iter_next(&units, NULL, (void **)&unit);) {
        g_hash_table_add(names, (char *)(*unit->symbol != '.' ? unit->name : ""));
    }
    const Assignment *assignment = toolchain->assignment;
    for (size_t i = 0; i < assignment->function_count; i++) {
        g_hash_table_add(names, (char *)assignment->functions[i]->name);
    }
    for (size_t i = 0; i < assignment->provided.count; i++) {
        Outline outline = outline_read(toolchain->arena, assignment->provided.items[i].content);
        for (size_t d = 0; d < outline.count; d++) {
            g_hash_table_add(names, (char *)outline.items[d].name);
        }
    }
    return names;
}

static bool is_identifier(const char *name) {
    return g_regex_match_simple("^[A-Za-z_]\\w*\\z", name, G_REGEX_RAW, 0);
}

/* Links a use of each name as a submission would be linked, and adds those that are found. */
static bool add_linked_names(BuildDir *dir, const GPtrArray *nodes, GHashTable *names,
                             GError **error) {
    Arena *arena = dir->toolchain->arena;
    GString *text = g_string_new("typedef void Used(void);\n");
    g_autoptr(GHashTable) found = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < nodes->len; i++) {
        const char *name = ((const Node *)nodes->pdata[i])->text.data;
        if (is_identifier(name) && g_hash_table_add(found, (char *)name)) {
            g_string_append_printf(text, "Used name%u __asm__(\"%s\"), *use%u = name%u;\n", i, name,
                                   i, i);
        }
    }
    g_autoptr(Argv) argv = argv_new(dir->toolchain->compiler->path);
    argv_add(argv, "-fPIC", "-c", "cgrade-names.c");
    File object = {.name = "cgrade-names.o"};
    Bytes image;
    if (!work_dir_put(dir->work_dir, "cgrade-names.c", arena_take(arena, text), error) ||
        !build_dir_require(dir, argv, error) ||
        !build_dir_get(dir, object.name, &object.content, error) ||
        !link_leniently(dir, &(Files){&object, 1}, &image, error)) {
        return false;
    }
    SymbolUses missing = symbols_unresolved(arena, image);
    for (size_t i = 0; i < missing.count; i++) {
        g_hash_table_remove(found, missing.items[i].name);
    }
    g_autofree char **linked = (char **)g_hash_table_get_keys_as_array(found, NULL);
    for (char **name = linked; *name != NULL; name++) {
        g_hash_table_add(names, *name);
    }
    return true;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static const char *suggestion(BuildDir *dir, GHashTable *known, const char *name) {
    Arena *arena = dir->toolchain->arena;
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree char **own = (char **)g_hash_table_get_keys_as_array(known, NULL);
    for (char **next = own; *next != NULL; next++) {
        g_hash_table_add(names, *next);
    }
    g_autoptr(Argv) argv = compiler_argv(dir->toolchain);
    argv_add(argv, "-E", "cgrade-headers.c", "-o", "cgrade-headers.i");
    Bytes declarations;
    if (work_dir_put(dir->work_dir, "cgrade-headers.c", bytes_of(HEADERS), NULL) &&
        build_dir_require(dir, argv, NULL) &&
        build_dir_get(dir, "cgrade-headers.i", &declarations, NULL)) {
        add_functions(arena, names, declarations);
    }
    g_hash_table_remove(names, name);
    guint count = 0;
    g_autofree const char **all = (const char **)g_hash_table_get_keys_as_array(names, &count);
    qsort(all, count, sizeof *all, by_text);
    const char *nearest = text_nearest(name, all);
    return nearest != NULL ? arena_printf(arena, "; did you mean '%s'?", nearest) : "";
}

bool names_review(const Toolchain *toolchain, GHashTable *graph, Cautions *problems,
                  GError **error) {
    g_autoptr(GPtrArray) nodes = named_nodes(toolchain->assignment);
    if (nodes->len == 0) {
        return true;
    }
    GHashTable *known = assignment_names(toolchain, graph);
    g_autoptr(BuildDir) dir = build_dir_new(toolchain, OWNER_INSTRUCTOR, error);
    if (dir == NULL || !add_linked_names(dir, nodes, known, error)) {
        return false;
    }
    for (guint i = 0; i < nodes->len; i++) {
        const Node *node = nodes->pdata[i];
        if (!g_hash_table_contains(known, node->text.data)) {
            *ARENA_PUSH(toolchain->arena, problems->items, problems->count) = (Caution){
                node, arena_printf(toolchain->arena,
                                   "there is no function '%s' in the assignment or its libraries%s",
                                   node->text.data, suggestion(dir, known, node->text.data))};
        }
    }
    return true;
}
