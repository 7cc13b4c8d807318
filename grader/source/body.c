#include "source/body.h"

bool token_is_any(const Token *token, const char *words) {
    for (size_t length = 0; *words != '\0'; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (bytes_equal(token->text, (Bytes){words, length})) {
            return true;
        }
    }
    return false;
}

bool body_starts_statement(const BodyToken *token) {
    const BodyToken *before = token - 1;
    return token->parent != NULL && token->parent->is_block &&
           (before->is_block || body_is(before, ";"));
}

const BodyToken *body_find(const BodyToken *token, const char *words) {
    const BodyToken *end = token->parent != NULL ? token->parent->closer : token;
    while (token < end && !body_is_any(token, words)) {
        token = token->closer + 1;
    }
    return MIN(token, end);
}

/* `(type){...}` is a value, but a brace after `name(...)` starts a block: the name is a keyword, or
 * a macro that stands for one. */
static bool opens_block(const BodyToken *brace, const BodyToken *last_opener) {
    if (brace->parent == NULL || !brace->parent->is_block) {
        return brace->parent == NULL;
    }
    if (body_is(brace - 1, ")")) {
        return last_opener[-1].token.kind == TOKEN_WORD && !body_is(last_opener - 1, "return");
    }
    return body_starts_statement(brace) || body_is_any(brace - 1, "else do :");
}

const BodyToken *body_read(Arena *arena, const Definition *definition) {
    size_t count = (size_t)(definition->last - definition->open) + 1 + 2 * BODY_MARGIN;
    BodyToken *body = ARENA_NEW(arena, BodyToken, count);
    for (size_t i = 0; i < count; i++) {
        const Token *edge = i < BODY_MARGIN ? definition->open : definition->last;
        body[i] = (BodyToken){{TOKEN_PUNCTUATOR, {edge->text.data, 0}, edge->line, edge->column},
                              .closer = &body[i]};
    }
    body += BODY_MARGIN;
    BodyToken *next = body;
    BodyToken *open = NULL;
    const BodyToken *last_opener = NULL; /* of the brackets that were closed last */
    for (const Token *token = definition->open; token <= definition->last; token++) {
        if (token->kind == TOKEN_DIRECTIVE) {
            continue;
        }
        *next = (BodyToken){*token, open, next, false};
        if (open == NULL && (next > body || !body_is(next, "{"))) {
            return NULL;
        }
        if (body_is_any(next, "{ ( [")) {
            next->is_block = body_is(next, "{") && opens_block(next, last_opener);
            open = next;
        } else if (body_is_any(next, "} ) ]")) {
            open->closer = next;
            next->is_block = open->is_block;
            next->parent = open->parent;
            last_opener = open;
            open = (BodyToken *)open->parent;
        }
        next++;
    }
    return open == NULL && next > body ? body : NULL;
}
