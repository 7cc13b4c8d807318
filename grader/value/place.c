#include "value/place.h"

enum { NAME_ROOM = 120, CODE_ROOM = 2000, REPEATS_SPELT = 3 };

static const char *one_step_on(Arena *arena, const char *start, const Place *place) {
    const Place *outer = place->outer;
    if (place->name != NULL) {
        bool is_pointed_to =
            type_form(outer->type) == FORM_LINKED ||
            (outer->outer != NULL && type_form(outer->outer->type) == FORM_POINTER);
        return arena_printf(arena, "%s%s%s", start, is_pointed_to ? "->" : ".", place->name);
    }
    if (type_form(outer->type) == FORM_POINTER) {
        return type_form(place->type) == FORM_STRUCT ? start : arena_printf(arena, "(*%s)", start);
    }
    return arena_printf(arena, "%s[%zu]", start, place->index);
}

static const char *spell_place(Arena *arena, const Place *place, size_t room, guint most_repeats) {
    g_autoptr(GPtrArray) steps = g_ptr_array_new();
    for (; place->outer != NULL; place = place->outer) {
        g_ptr_array_add(steps, (void *)place);
    }
    const Place *const *step = (const Place *const *)steps->pdata;
    const char *name = place->name;
    for (guint left = steps->len; left > 0; left--) {
        if (strlen(name) > room) {
            return arena_printf(arena, "%s...", name);
        }
        name = one_step_on(arena, name, step[left - 1]);
        guint repeats = 1;
        while (repeats < left && step[left - 1 - repeats]->type == step[left - 1]->type) {
            repeats++;
        }
        if (repeats > most_repeats) {
            name = arena_printf(arena, "%s (%u times) ", name, repeats);
            left -= repeats - 1;
        }
    }
    return g_strchomp(arena_strdup(arena, name));
}

const char *place_name(Arena *arena, const Place *place) {
    return spell_place(arena, place, NAME_ROOM, REPEATS_SPELT);
}

const char *place_code(Arena *arena, const Place *place) {
    return spell_place(arena, place, CODE_ROOM, CODE_ROOM / 10);
}
