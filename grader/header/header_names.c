#include "header/header_names.h"

#include "source/tokens.h"
#include "value/shape.h"

#define QUALIFIERS "const volatile restrict __restrict register struct union enum"
#define TYPE_WORDS "void char short int long float double signed unsigned _Bool"

/* The name in one parameter's declaration, from `at` up to `end`; or NULL. It is the first word
 * after the type's. */
static const Token *declared_name(const Token *at, const Token *end) {
    bool has_type = false;
    for (; at < end && !token_is(at, "["); at++) {
        if (token_is(at, "(") && (at + 1 == end || !token_is(at + 1, "*"))) {
            return NULL;
        }
        if (at->kind == TOKEN_WORD && !token_in(at, QUALIFIERS)) {
            if (has_type && !token_in(at, TYPE_WORDS)) {
                return at + 1 == end || token_in(at + 1, "[ ( )") ? at : NULL;
            }
            has_type = true;
        }
    }
    return NULL;
}

/* `open` is the bracket before the parameters. */
static void rename_params(Arena *arena, const Token *open, const Token *end,
                          const char *const *reserved, DebugFunction *definition) {
    const Token *names[MAX_PARAMS] = {0};
    size_t count = 0;
    int depth = 1;
    for (const Token *start = open + 1, *at = start; at < end && depth > 0; at++) {
        depth += (int)token_is(at, "(") - (int)token_is(at, ")");
        if ((depth == 0 || (depth == 1 && token_is(at, ","))) && count < MAX_PARAMS) {
            names[count++] = declared_name(start, at);
            start = at + 1;
        }
    }
    for (size_t i = 0; count == definition->function.param_count && i < count; i++) {
        const char *name = names[i] != NULL ? arena_bytes(arena, names[i]->text).data : NULL;
        Param *param = &definition->params[i];
        if (name != NULL && param->other_name == NULL && !g_strv_contains(reserved, name) &&
            param_index(&definition->function, name) < 0) {
            param->other_name = param->name;
            param->name = name;
        }
    }
}

static void apply_header(Arena *arena, const File *header, const char *const *reserved,
                         DebugInfo *info) {
    Tokens tokens = tokenize(arena, header->content);
    int depth = 0;
    for (size_t t = 0; t + 1 < tokens.count; t++) {
        const Token *token = &tokens.items[t];
        /* The braces of `extern "C"` hold declarations too. */
        depth += t > 0 && token[-1].kind == TOKEN_STRING ? 0 : token_brace_step(token);
        for (size_t i = 0; depth <= 0 && token_is(token + 1, "(") && i < info->definition_count;
             i++) {
            if (token_is(token, info->definitions[i].function.name)) {
                rename_params(arena, token + 1, tokens.items + tokens.count, reserved,
                              &info->definitions[i]);
            }
        }
    }
}

void header_names_apply(Arena *arena, const AssignmentCode *code, const char *const *reserved,
                        DebugInfo *info) {
    const Files *both[] = {&code->provided, &code->reference};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        for (const File *file = both[i]->items; file < both[i]->items + both[i]->count; file++) {
            Origin origin = file_origin(code, file->name);
            if (origin == ORIGIN_PROVIDED_HEADER || origin == ORIGIN_SUBMITTED_HEADER) {
                apply_header(arena, file, reserved, info);
            }
        }
    }
}
