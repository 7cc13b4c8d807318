/* The top level's own settings: name, build, policies, grid and excuses. */
#include "spec/flags.h"
#include "spec/loader.h"

static bool read_format(const Node *root, GError **error) {
    const Node *format = setting(root, "format");
    int64_t number = 0;
    return format == NULL || node_integer(format, 1, 1, &number, NULL) ||
           node_fail_wanted(format, "format 1, the only one that this cgrade reads", error);
}

static bool read_build(Assignment *assignment, const Node *map, GError **error) {
    Arena *arena = assignment->arena;
    BuildSettings *build = &assignment->build;
    *build = (BuildSettings){.standard = "gnu17", .recover = true};
    const char *compiler = NULL;
    bool ok =
        setting_keys(map, WORDS("compiler", "standard", "flags", "libraries", "forbid", "recover"),
                     NULL, error) &&
        setting_text(map, "compiler", &compiler, error) &&
        setting_id(map, "standard", &build->standard, error) &&
        flags_read(arena, setting(map, "flags"), build, error) &&
        setting_names(arena, map, "libraries", &build->libraries, error) &&
        setting_names(arena, map, "forbid", &build->forbidden, error) &&
        setting_bool(map, "recover", &build->recover, error);
    const char *usual = g_getenv("CGRADE_CC");
    if (compiler == NULL) {
        compiler = usual != NULL && *usual != '\0' ? arena_strdup(arena, usual) : "gcc";
    } else if (strchr(compiler, '/') != NULL) {
        const char *path = spec_path(assignment, compiler);
        compiler = arena_own(arena, g_canonicalize_filename(path, NULL), g_free);
    }
    build->compiler = compiler;
    return ok;
}

static bool read_grid(GridStyle *grid, const Node *map, GError **error) {
    size_t index = 0;
    size_t origin = 0;
    const char *blank = "";
    grid->marks = "";
    if (!setting_keys(map, WORDS("index", "origin", "ruled", "marks", "blank"), NULL, error) ||
        !setting_choice(map, "index", WORDS("row_column", "column_row"), &index, error) ||
        !setting_choice(map, "origin", WORDS("top", "bottom"), &origin, error) ||
        !setting_bool(map, "ruled", &grid->ruled, error) ||
        !setting_text(map, "marks", &grid->marks, error) ||
        !setting_text(map, "blank", &blank, error)) {
        return false;
    }
    grid->columns_first = index == 1;
    grid->bottom_up = origin == 1;
    grid->blank = *blank;
    if (!g_str_is_ascii(grid->marks)) {
        return node_fail_wanted(setting(map, "marks"), "ASCII characters", error);
    }
    return strlen(blank) <= 1 ||
           node_fail_wanted(setting(map, "blank"), "one ASCII character", error);
}

static bool read_excuse(Arena *arena, const Node *node, Excuse *excuse, GError **error) {
    excuse->node = node;
    if (!setting_keys(node, WORDS("line", "becomes", "reason"), WORDS("line", "reason"), error) ||
        !setting_text(node, "line", &excuse->line, error) ||
        !setting_text(node, "becomes", &excuse->becomes, error) ||
        !setting_text(node, "reason", &excuse->reason, error)) {
        return false;
    }
    excuse->line = g_strstrip(arena_strdup(arena, excuse->line));
    if (excuse->becomes != NULL) {
        excuse->becomes = g_strstrip(arena_strdup(arena, excuse->becomes));
    }
    return true;
}

static bool read_excuses(Assignment *assignment, const Node *list, GError **error) {
    assignment->excuse_count = node_item_count(list);
    Excuse *excuses = ARENA_NEW(assignment->arena, Excuse, assignment->excuse_count);
    assignment->excuses = excuses;
    for (size_t i = 0; i < assignment->excuse_count; i++) {
        if (!read_excuse(assignment->arena, node_item(list, i), &excuses[i], error)) {
            return false;
        }
    }
    return true;
}

bool setting_policy(const Node *map, const char *key, Policy *policy, GError **error) {
    static const PolicyKind KINDS[] = {POLICY_FAIL, POLICY_ADVICE, POLICY_IGNORE, POLICY_FAIL};
    const Node *node = setting(map, key);
    if (node == NULL) {
        return true;
    }
    if (node->text.size > 0 && !g_ascii_isalpha(*node->text.data)) {
        policy->kind = POLICY_COST;
        return setting_points(map, key, &policy->cost, error);
    }
    size_t index = 0;
    bool ok = setting_choice(
        map, key, WORDS("fail", "advice", "ignore", strcmp(key, "leaks") == 0 ? "strict" : NULL),
        &index, error);
    *policy = (Policy){.kind = KINDS[index], .counts_globals = index == 3};
    return ok;
}

bool options_read(Assignment *assignment, GError **error) {
    const char *const *known =
        WORDS("format", "name", "title", "template", "reference", "submit", "provided", "checks",
              "public_checks", "build", "limits", "grid", "warnings", "leaks", "memory_errors",
              "functions", "structs", "steps", "excuses", "signatures", "withheld", "build_errors",
              "fixes");
    const Node *root = assignment->root;
    assignment->warnings.kind = assignment->leaks.kind = assignment->build_errors.kind =
        POLICY_ADVICE;
    assignment->memory_errors.kind = POLICY_FAIL;
    int64_t withheld = 0;
    size_t fixes = FIXES_LINE;
    bool ok =
        read_format(root, error) &&
        setting_keys(root, known, WORDS("format", "name", "template", "submit", "steps"), error) &&
        setting_id(root, "name", &assignment->name, error) &&
        setting_text(root, "title", &assignment->title, error) &&
        read_build(assignment, setting(root, "build"), error) &&
        limits_read(&assignment->limits, setting(root, "limits"), error) &&
        read_grid(&assignment->grid, setting(root, "grid"), error) &&
        setting_policy(root, "warnings", &assignment->warnings, error) &&
        setting_policy(root, "leaks", &assignment->leaks, error) &&
        setting_policy(root, "memory_errors", &assignment->memory_errors, error) &&
        setting_policy(root, "build_errors", &assignment->build_errors, error) &&
        setting_choice(root, "fixes", WORDS("line", "full", "none"), &fixes, error) &&
        setting_integer(root, "withheld", 0, INT64_MAX, &withheld, error) &&
        read_excuses(assignment, setting(root, "excuses"), error);
    assignment->withheld = (size_t)withheld;
    assignment->fixes = (FixFeedback)fixes;
    assignment->title = assignment->title != NULL ? assignment->title : assignment->name;
    return ok;
}
