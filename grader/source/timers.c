#include "source/timers.h"

#include "source/body.h"

static void add_loop_timers(Arena *arena, Insertions *timers, const BodyToken *body, size_t most) {
    g_autoptr(GPtrArray) open_dos = g_ptr_array_new();
    for (const BodyToken *token = body + 1; token < body->closer && timers->count < most; token++) {
        const BodyToken *open_do = open_dos->len > 0 ? open_dos->pdata[open_dos->len - 1] : NULL;
        if (open_do != NULL && open_do->parent == token->parent && body_is(token, "while") &&
            body_is_any(token - 1, "; }")) {
            g_ptr_array_remove_index(open_dos, open_dos->len - 1);
        } else if (body_is_any(token, "for while do")) {
            insertions_add(arena, timers, token->token.text.data,
                           arena_printf(arena, "__cgrade_timed(%zu) ", timers->count));
        }
        if (body_is(token, "do")) {
            g_ptr_array_add(open_dos, (void *)token);
        }
    }
}

void timers_add(Arena *arena, Insertions *timers, const Definition *definition, size_t most) {
    const BodyToken *body = body_read(arena, definition);
    if (body != NULL && strcmp(definition->name, "main") == 0) {
        add_loop_timers(arena, timers, body, most);
    } else if (body != NULL && timers->count < most) {
        insertions_add(arena, timers, body->token.text.data + 1,
                       arena_printf(arena, " __cgrade_timer(%zu); ", timers->count));
    }
}
