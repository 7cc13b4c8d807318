/* A local that is declared without a value gets one more declarator, whose initialiser hands the
 * variable to the runner:
 *
 *     int found, n = 0;    becomes    int found, *__cgrade_0 = __cgrade_unset(0, found), n = 0;
 *
 * That is valid for every type, in a `for`, and in C89, so no type needs to be understood. Only
 * tokens are read. A declaration that is missed is merely not varied, and if something else is
 * taken for one, the changed source does not compile and is not used. */
#include "source/unset.h"

#include "source/body.h"

/* Proving that a variable is set reads the rest of its block, so the number of proofs is bounded.
 */
enum { MAX_PROOFS = 500 };

static const char TYPE_WORDS[] = "void char short int long float double signed unsigned _Bool bool "
                                 "const volatile register auto struct union enum";

/* After these comes no local variable, or one that starts at zero. */
static const char OTHER_WORDS[] = "if else for while do switch case default goto return sizeof asm "
                                  "__asm__ static extern typedef _Thread_local __thread __label__ "
                                  "__attribute__ _Alignas";

typedef struct {
    Arena *arena;
    Unsets *unsets;
    const char *file;
    const Definition *definition;
    size_t proofs;
} UnsetFinder;

static size_t add_unset(const UnsetFinder *finder, UnsetKind kind, const char *name, size_t line) {
    *ARENA_PUSH(finder->arena, finder->unsets->items, finder->unsets->count) =
        (Unset){kind, name, finder->definition->name, finder->file, line};
    return finder->unsets->count - 1;
}

/* The `for` whose first clause holds this token directly, or NULL. */
static const BodyToken *loop_begun_by(const BodyToken *token) {
    const BodyToken *open = token->parent;
    bool is_first_clause = open != NULL && body_is(open, "(") && body_is(open - 1, "for") &&
                           body_find(open + 1, ";") >= token;
    return is_first_clause ? open - 1 : NULL;
}

/* `write` is the name in `name = ...`. Every use up to the token returned must come after it. */
static const BodyToken *reach_of_write(const BodyToken *write) {
    const BodyToken *loop = body_is_any(write - 1, "( ,") ? loop_begun_by(write) : NULL;
    if (body_starts_statement(loop != NULL ? loop : write)) {
        return (loop != NULL ? loop : write)->parent->closer;
    }
    return loop != NULL ? body_find(loop, "; {")->closer : write;
}

static bool is_use_of(const BodyToken *token, const BodyToken *name) {
    return bytes_equal(token->token.text, name->token.text) && !body_is_any(token - 1, ". ->");
}

static bool is_plain_write(const BodyToken *token) {
    bool is_plain = body_is(token + 1, "=") && !body_is(token - 1, "*");
    for (const BodyToken *right = token + 2, *end = is_plain ? body_find(right, "; ,") : right;
         right < end; right++) {
        is_plain &= !is_use_of(right, token);
    }
    return is_plain;
}

/* Whether an assignment surely comes before each use, as with `int i; for (i = 0; ...)`. This only
 * saves time: a variable that is not proved to be set is tried with several values. */
static bool is_surely_set(const BodyToken *name, const BodyToken *block) {
    const BodyToken *set_until = name;
    for (const BodyToken *token = name + 1; token < block->closer; token++) {
        if (body_is(token, "case") || (body_is(token, ":") && body_starts_statement(token - 1))) {
            set_until = token; /* a jump to this label may skip the assignment */
        } else if (token > set_until && is_use_of(token, name)) {
            if (!is_plain_write(token)) {
                return false;
            }
            set_until = reach_of_write(token);
        }
    }
    return true;
}

/* The last word before anything but words and stars. `(*` is passed too if `is_typed`, which says
 * that this is surely a declaration, and not a call. */
static const BodyToken *declared_name(const BodyToken *token, bool is_typed) {
    const BodyToken *name = NULL;
    for (;; token++) {
        if (body_is_any(token, "struct union enum")) {
            token += token[1].token.kind == TOKEN_WORD ? 1 : 0;
            token = body_is(token + 1, "{") ? token[1].closer : token;
        } else if (body_is_any(token, OTHER_WORDS)) {
            return NULL;
        } else if (token->token.kind == TOKEN_WORD) {
            name = body_is_any(token, TYPE_WORDS) ? NULL : token;
        } else if (body_is(token, "*") ||
                   (is_typed && body_is(token, "(") && body_is(token + 1, "*"))) {
            name = NULL;
        } else {
            return name == token - 1 && body_is_any(token, "; , = [ ( )") ? name : NULL;
        }
    }
}

static void add_variable(UnsetFinder *finder, const BodyToken *name, const BodyToken *end,
                         const BodyToken *first, const BodyToken *block) {
    UnsetKind array = body_is(first, "char") ? UNSET_TEXT : UNSET_ARRAY;
    if (body_is(name + 1, "(") || (finder->proofs++ < MAX_PROOFS && is_surely_set(name, block))) {
        return;
    }
    const char *text = arena_bytes(finder->arena, name->token.text).data;
    size_t number =
        add_unset(finder, body_is(name + 1, "[") ? array : UNSET_VARIABLE, text, name->token.line);
    insertions_add(finder->arena, &finder->unsets->insertions, end->token.text.data,
                   arena_printf(finder->arena, ", *__cgrade_%zu = __cgrade_unset(%zu, %s)", number,
                                number, text));
}

/* Does nothing unless a declaration starts at `first`. */
static void read_declaration(UnsetFinder *finder, const BodyToken *first, const BodyToken *block) {
    const BodyToken *name = declared_name(first, body_is_any(first, TYPE_WORDS));
    if (first->token.kind != TOKEN_WORD || name == first) {
        return;
    }
    while (name != NULL) {
        const BodyToken *level = name;
        while (level->parent != first->parent) {
            level = level->parent;
        }
        const BodyToken *end = body_find(level, "; , = {");
        if (body_is_any(end, "; ,")) {
            add_variable(finder, name, end, first, block);
        }
        end = body_is(end, "=") ? body_find(end, "; ,") : end;
        name = body_is(end, ",") ? declared_name(end + 1, true) : NULL;
    }
}

/* NULL for a function that returns nothing, and for a heading that is not simply `type name(`. */
static const char *result_type(const UnsetFinder *finder) {
    g_autoptr(GString) type = g_string_new(NULL);
    const Token *token = finder->definition->first;
    for (; token < finder->definition->open && !token_is(token, finder->definition->name);
         token++) {
        if (token->kind != TOKEN_WORD && !token_is(token, "*")) {
            return NULL;
        }
        if (!token_is_any(token, "static inline extern __inline __inline__")) {
            g_string_append_printf(type, " %.*s", (int)token->text.size, token->text.data);
        }
    }
    bool has_none = g_str_has_suffix(type->str, " void") || token_is(token, "main");
    return has_none ? NULL : arena_strdup(finder->arena, type->len > 0 ? type->str : " int");
}

static void add_result(const UnsetFinder *finder, const char *type, const BodyToken *before) {
    size_t number = add_unset(finder, UNSET_RESULT, finder->definition->name, before->token.line);
    bool is_end = body_is(before, "}");
    insertions_add(finder->arena, &finder->unsets->insertions, before->token.text.data,
                   arena_printf(finder->arena, "%s __cgrade_result(%zu,%s)%s",
                                is_end ? " return" : "", number, type, is_end ? ";" : ""));
}

void unsets_add(Arena *arena, Unsets *unsets, const char *file, const Definition *definition) {
    g_autoptr(Arena) scratch = arena_new();
    UnsetFinder finder = {arena, unsets, file, definition, 0};
    const BodyToken *body = body_read(scratch, definition);
    if (body == NULL) {
        return;
    }
    const char *type = result_type(&finder);
    bool may_reach_end = true;
    for (const BodyToken *token = body + 1; token < body->closer; token++) {
        if (body_starts_statement(token) && !body_is(token, "}")) {
            read_declaration(&finder, token, token->parent);
            may_reach_end =
                token->parent != body || !body_is_any(token, "return exit abort __builtin_trap");
        } else if (body_is(token - 1, "(") && loop_begun_by(token) != NULL) {
            read_declaration(&finder, token, token->parent->parent);
        }
        if (type != NULL && body_is(token, "return") && body_is(token + 1, ";")) {
            add_result(&finder, type, token + 1);
        }
    }
    if (type != NULL && may_reach_end) {
        add_result(&finder, type, body->closer);
    }
}

Unsets unsets_read(const Functions *functions) {
    Unsets unsets = {0};
    for (size_t i = 0; i < functions->sources->count; i++) {
        const Outline *outline = &functions->outlines[i];
        for (size_t d = 0; d < outline->count; d++) {
            unsets_add(functions->arena, &unsets, functions->sources->items[i].name,
                       &outline->items[d]);
        }
    }
    return unsets;
}
