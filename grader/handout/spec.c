/* Chooses the cases that students get, and writes the spec that holds them. */
#include "base/error.h"
#include "handout/case.h"
#include "handout/parts.h"
#include "yaml/setting.h"
#include "yaml/write.h"

/* CASES_ROOM is how many bytes the cases may fill, which keeps the handout's spec within the limits
 * of any spec. CASE_INDENT is what each of their lines is indented by there. */
enum { CASES_ROOM = 500 * 1000, CASE_INDENT = 6 };

static const char PREFACE[] = "# The examples that `make grade` tries. Leave this file as it is:\n"
                              "# the final grading has its own, with more cases.\n";

/* Without its private check, a case would pass wrong answers or fail right ones. */
static bool add_example(Arena *arena, const GridStyle *grid, Example example, Examples *examples,
                        size_t *room) {
    if (example.item.check != NULL && !example.item.check->is_public) {
        return false;
    }
    example.node = case_node(arena, grid, &example.item);
    g_autoptr(GString) text = g_string_new("");
    if (example.node == NULL || !yaml_append(text, example.node)) {
        return false;
    }
    size_t size = 0;
    for (size_t i = 0; i < text->len; i++) {
        size += text->str[i] == '\n' ? 1 + CASE_INDENT : 1;
    }
    if (size > *room) {
        return false;
    }
    *room -= size;
    *ARENA_PUSH(arena, examples->items, examples->count) = example;
    return true;
}

static void add_step(Arena *arena, const Prepared *prepared, const Step *step, Examples *examples,
                     size_t *room) {
    for (const Group *group = step->groups; group < step->groups + step->group_count; group++) {
        size_t count = prepared_case_count(prepared, group);
        bool is_visible = group->kind == GROUP_LISTED && group->feedback == FEEDBACK_FULL;
        examples->withheld += count;
        for (size_t i = 0; is_visible && i < count; i++) {
            Example example = {step, group, prepared_case(prepared, group, i, arena), NULL};
            if (add_example(arena, &prepared->assignment->grid, example, examples, room)) {
                examples->withheld--;
            }
        }
    }
}

Examples examples_find(Arena *arena, const Prepared *prepared) {
    const Assignment *assignment = prepared->assignment;
    Examples examples = {.untried = ""};
    size_t room = CASES_ROOM;
    for (size_t i = 0; i < assignment->step_count; i++) {
        const Step *step = &assignment->steps[i];
        size_t before = examples.count;
        add_step(arena, prepared, step, &examples, &room);
        Points points = step->bonus ? 0 : step->points;
        examples.all_points += points;
        if (examples.count > before) {
            examples.points += points;
        } else {
            examples.untried = arena_printf(arena, "%s%s%s", examples.untried,
                                            *examples.untried != '\0' ? ", " : "", step->id);
        }
    }
    return examples;
}

static Node *copy_keys(Arena *arena, const Node *map, const char *const *keys) {
    Node *copy = node_new(arena, NODE_MAP);
    for (; *keys != NULL; keys++) {
        node_put(arena, copy, *keys, setting(map, *keys));
    }
    return copy;
}

/* Adds `map` to `list`, and gives the new list that is under its `key`. */
static Node *open_list(Arena *arena, Node *list, Node *map, const char *key) {
    Node *inner = node_new(arena, NODE_LIST);
    node_put(arena, map, key, inner);
    node_append(arena, list, map);
    return inner;
}

/* A step's rules go with each group that they are for, since the handout may lack the others. */
static const Node *rules_node(Arena *arena, const CodeRules *rules) {
    Node *maps = node_new(arena, NODE_LIST);
    for (const CodeRule *rule = rules->items; rule < rules->items + rules->count; rule++) {
        if (rule > rules->items && rule->map == rule[-1].map &&
            rule->function == rule[-1].function) {
            continue;
        }
        Node *map = copy_keys(
            arena, rule->map,
            WORDS("recursion", "loops", "globals", "must_call", "must_not_call", "may_use"));
        node_put(arena, map, "in", node_quoted(arena, bytes_of(rule->function)));
        node_append(arena, maps, map);
    }
    return maps->count > 0 ? maps : NULL;
}

static const Node *steps_node(Arena *arena, const Examples *examples) {
    Node *steps = node_new(arena, NODE_LIST);
    Node *groups = NULL;
    Node *cases = NULL;
    for (size_t i = 0; i < examples->count; i++) {
        const Example *example = &examples->items[i];
        if (i == 0 || example->step != example[-1].step) {
            Node *step = copy_keys(arena, example->step->node,
                                   WORDS("id", "title", "points", "bonus", "leaks", "limits"));
            groups = open_list(arena, steps, step, "groups");
        }
        if (i == 0 || example->group != example[-1].group) {
            Node *group = copy_keys(arena, example->group->node,
                                    WORDS("name", "weight", "leaks", "credit", "limits"));
            bool is_program = example->item.calls->function->role == ROLE_PROGRAM;
            node_put(arena, group, "program", is_program ? node_plain(arena, "true") : NULL);
            node_put(arena, group, "rules", rules_node(arena, &example->group->rules));
            cases = open_list(arena, groups, group, "cases");
        }
        node_append(arena, cases, example->node);
    }
    return steps;
}

/* The path of the instructor's compiler means nothing on a student's machine. */
static const Node *build_node(Arena *arena, const Assignment *assignment) {
    const Node *build = setting(assignment->root, "build");
    Node *copy =
        copy_keys(arena, build, WORDS("standard", "flags", "libraries", "forbid", "recover"));
    if (setting(build, "compiler") != NULL) {
        g_autofree char *name = g_path_get_basename(assignment->build.compiler);
        node_put(arena, copy, "compiler", node_quoted(arena, bytes_of(name)));
    }
    return copy->count > 0 ? copy : NULL;
}

static void put_sources(Arena *arena, Node *root, const Assignment *assignment) {
    Node *provided = node_new(arena, NODE_LIST);
    for (size_t i = 0; i < assignment->provided.count; i++) {
        const char *name = assignment->provided.items[i].name;
        if (!g_str_has_suffix(name, ".h")) {
            node_append(arena, provided, node_quoted(arena, bytes_of(name)));
        }
    }
    Node *checks = node_new(arena, NODE_LIST);
    for (const char **name = assignment->public_checks; *name != NULL; name++) {
        const char *path = arena_printf(arena, SUPPORT_FOLDER "/%s", *name);
        node_append(arena, checks, node_quoted(arena, bytes_of(path)));
    }
    node_put(arena, root, "template", node_plain(arena, SUPPORT_FOLDER "/template"));
    node_put(arena, root, "signatures", node_plain(arena, SUPPORT_FOLDER "/signatures.c"));
    node_put(arena, root, "provided", provided->count > 0 ? provided : NULL);
    node_put(arena, root, "public_checks", checks->count > 0 ? checks : NULL);
    /* Without this empty list, a student's own checks.c would be taken for the assignment's. */
    node_put(arena, root, "checks", node_new(arena, NODE_LIST));
}

/* If the examples cover only some of the points, the title says so, so that no student takes their
 * mark for the final one. */
static const char *title_of(Arena *arena, const Assignment *assignment, const Examples *examples) {
    if (examples->points == examples->all_points) {
        return assignment->title;
    }
    return arena_printf(arena, "%s (examples for %s of the %s points)", assignment->title,
                        points_text(examples->points).text, points_text(examples->all_points).text);
}

bool examples_spec(Arena *arena, const Assignment *assignment, const Examples *examples,
                   Bytes *text, GError **error) {
    Node *root = copy_keys(arena, assignment->root,
                           WORDS("format", "name", "submit", "limits", "grid", "warnings", "leaks",
                                 "memory_errors", "build_errors", "fixes", "functions", "structs",
                                 "globals"));
    node_put(arena, root, "build", build_node(arena, assignment));
    put_sources(arena, root, assignment);
    node_put(arena, root, "title",
             node_quoted(arena, bytes_of(title_of(arena, assignment, examples))));
    node_put(arena, root, "withheld",
             node_plain(arena, arena_printf(arena, "%zu", examples->withheld)));
    node_put(arena, root, "steps", steps_node(arena, examples));
    g_autoptr(GString) out = g_string_new(PREFACE);
    bool ok = yaml_append(out, root) || fail_fault(error, "cannot write the handout's spec");
    *text = arena_bytes(arena, (Bytes){out->str, out->len});
    return ok;
}
