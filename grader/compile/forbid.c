#include "compile/forbid.h"

#include "compile/link.h"
#include "compile/symbols.h"
#include "source/tokens.h"

static const char MARK[] = "__forbidden_";

/* The headers and the sanitizers call some functions by another name. */
static const char *const SPELLINGS[] = {"", "__isoc99_", "__isoc23_", "__asan_", "__"};

/* The compiler calls memcpy and its kin by itself, for a struct or an array. */
static bool may_be_compilers_own(Arena *arena, const Files *sources, const char *function) {
    if (!g_str_has_prefix(function, "mem")) {
        return false;
    }

    for (size_t i = 0; i < sources->count; i++) {
        Tokens tokens = tokenize_all(arena, sources->items[i].content);
        for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
            if (token_is(token, function)) {
                return false;
            }
        }
    }
    return true;
}

bool forbid_in_object(BuildDir *dir, const Files *sources, File *object, GError **error) {
    Arena *arena = dir->toolchain->arena;
    Symbols symbols = {0};
    symbols_add(arena, &symbols, object->content);
    g_autoptr(Argv) edit = argv_new("objcopy");
    for (const char **name = dir->toolchain->assignment->build.forbidden; *name != NULL; name++) {
        for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
            const char *symbol = arena_printf(arena, "%s%s", SPELLINGS[i], *name);
            if (g_hash_table_contains(symbols.used, symbol) &&
                !may_be_compilers_own(arena, sources, *name)) {
                argv_add(edit,
                         arena_printf(arena, "--redefine-sym=%s=%s%zu%s", symbol, MARK, i, *name));
            }
        }
    }
    return edit->len == 1 || link_edit_object(dir, object, g_steal_pointer(&edit), error);
}

const char *forbid_function_of(const char *symbol) {
    bool is_marked = g_str_has_prefix(symbol, MARK) && g_ascii_isdigit(symbol[strlen(MARK)]);
    return is_marked ? symbol + strlen(MARK) + 1 : NULL;
}
