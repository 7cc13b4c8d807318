#include "source/status.h"

#include "source/body.h"

static bool heading_has(const Definition *main, const char *words) {
    bool has = false;
    for (const Token *token = main->first; token < main->open && !token_is(token, "main");
         token++) {
        has |= token_is_any(token, words);
    }
    return has;
}

void status_add(Arena *arena, Insertions *insertions, const Definition *main, bool is_before_c99) {
    const BodyToken *body = body_read(arena, main);
    if (body == NULL) {
        return;
    }
    bool has_no_status = heading_has(main, "void float double");
    for (const BodyToken *token = body; token < body->closer; token++) {
        /* As a loop, this can stand before any statement without changing what an `else` means. */
        if (body_is(token, "return") && (has_no_status || body_is(token + 1, ";"))) {
            insertions_add(arena, insertions, token->token.text.data,
                           "for (__cgrade_no_status();;) ");
        }
    }
    if (has_no_status || is_before_c99 || heading_has(main, "char short long unsigned bool")) {
        insertions_add(arena, insertions, body->closer->token.text.data, "__cgrade_no_status();");
    }
}
