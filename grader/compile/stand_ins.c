#include "compile/stand_ins.h"

#include "compile/joined.h"
#include "compile/link.h"
#include "compile/symbols.h"
#include "header/interface.h"
#include "source/paths.h"
#include "source/tokens.h"

/* A handout's own tests have no runner, hence the weak reference. */
void stand_in_function(GString *source, const char *name) {
    g_string_append_printf(source,
                           "__attribute__((weak)) void __cgrade_missing(const char *);\n"
                           "__attribute__((weak)) void lack_%s(void) __asm__(\"%s\");\n"
                           "void lack_%s(void) {\n"
                           "    if (__cgrade_missing) __cgrade_missing(\"%s\");\n"
                           "    __builtin_trap();\n}\n",
                           name, name, name, name);
}

/* A macro may make the definition, so any word outside the suite's functions counts. */
static void add_outer_words(Arena *arena, Bytes text, GHashTable *names) {
    Tokens tokens = tokenize(arena, text);
    int braces = 0;
    int parentheses = 0;
    for (const Token *token = tokens.items; token + 1 < tokens.items + tokens.count; token++) {
        braces += (int)token_is(token, "{") - (int)token_is(token, "}");
        parentheses += (int)token_is(token, "(") - (int)token_is(token, ")");
        if (braces <= 0 && token->kind == TOKEN_WORD) {
            char *word = (char *)arena_bytes(arena, token->text).data;
            bool is_variable = (parentheses == 0 && token_in(token + 1, "= ; , [")) ||
                               interface_find(names, word) == AS_VARIABLE;
            g_hash_table_insert(names, word,
                                GINT_TO_POINTER(is_variable ? AS_VARIABLE : AS_FUNCTION));
        }
    }
}

/* A student may use more of the header than the reference does, so this uses the rest. */
static Bytes probe_for(Arena *arena, GHashTable *interface, GHashTable *offered) {
    GString *probe = g_string_new("typedef int nothing;\n");
    g_autofree char **names = (char **)g_hash_table_get_keys_as_array(interface, NULL);
    for (char **name = names; *name != NULL; name++) {
        if (g_hash_table_contains(offered, *name)) {
            g_string_append_printf(probe,
                                   "extern char probe_%s __asm__(\"%s\");\n"
                                   "void *cgrade_probe_%s = &probe_%s;\n",
                                   *name, *name, *name, *name);
        }
    }
    return arena_take(arena, probe);
}

bool stand_ins_find(const Toolchain *toolchain, Bytes *source, GError **error) {
    const Assignment *assignment = toolchain->assignment;
    Arena *arena = toolchain->arena;
    *source = bytes_of("");
    if (assignment->suite_count == 0) {
        return true;
    }
    g_autoptr(GHashTable) offered = g_hash_table_new(g_str_hash, g_str_equal);
    for (const char **name = assignment->build.wrapped; *name != NULL; name++) {
        g_hash_table_insert(offered, (char *)*name, GINT_TO_POINTER(AS_FUNCTION));
    }
    for (size_t i = 0; i < assignment->suite_count; i++) {
        add_outer_words(arena, assignment->suites[i].content, offered);
    }
    Files code = files_joined(arena, &assignment->reference, &assignment->provided);
    GHashTable *interface = interface_read(arena, &code);
    files_add(arena, &code, "cgrade-probe.c", probe_for(arena, interface, offered));
    g_autoptr(BuildDir) dir = instructor_dir(toolchain, error);
    File object = {.name = "cgrade-code.o"};
    Bytes image;
    if (dir == NULL ||
        !compile_together(dir, instructor_argv(toolchain), &code, "the reference", &object,
                          error) ||
        !link_leniently(dir, &(Files){&object, 1}, &image, error)) {
        return false;
    }
    SymbolUses uses = symbols_unresolved(arena, image);
    GString *out = g_string_new(NULL);
    for (const SymbolUse *use = uses.items; use < uses.items + uses.count; use++) {
        DeclaredAs kind =
            link_leaves_to_runner(use->name) ? NOT_DECLARED : interface_find(offered, use->name);
        if (kind != NOT_DECLARED && interface_find(interface, use->name) != NOT_DECLARED) {
            kind = interface_find(interface, use->name);
        }
        if (kind == AS_FUNCTION) {
            stand_in_function(out, use->name);
        } else if (kind != NOT_DECLARED) {
            g_string_append_printf(
                out, "__attribute__((weak, aligned(64))) char lack_%s[65536] __asm__(\"%s\");\n",
                use->name, use->name);
        }
        g_hash_table_remove(offered, use->name);
    }
    *source = arena_take(arena, out);
    return true;
}

void stand_ins_provide(Assignment *assignment, Bytes source) {
    if (source.size > 0) {
        files_add(assignment->arena, &assignment->provided, "cgrade-stand-ins.c", source);
    }
}
