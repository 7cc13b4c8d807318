/* An edit goes in as a copy of the smallest stretch of code around it that can be chosen at run
 * time:
 *
 *   a condition or a first value   (edit == 7 ? COPY : ORIGINAL)
 *   a statement                    if (edit == 7) { COPY } else ORIGINAL
 *   the rest of a block            if (edit == 7) { COPY } else { ORIGINAL }
 *
 * The last is for a declaration, whose scope is that rest, and for a moved brace. Such stretches
 * nest and never overlap. The edits of one stretch have consecutive numbers, so that one comparison
 * skips them all. */
#include "fix/switches.h"

#include "base/text.h"

#include <stdlib.h>

enum { LONGEST_COPY = 1500 /* tokens */ };

typedef enum {
    STRETCH_REST,
    STRETCH_STATEMENT,
    STRETCH_CONDITION,
    STRETCH_EFFECT,
    STRETCH_VALUE
} StretchKind;

typedef struct {
    StretchKind kind;
    const BodyToken *first, *end;
    size_t edit; /* its index */
} CodeStretch;

static const char *start_of(const BodyToken *token) {
    return token->token.text.data;
}

/* What must stand before the token with this index. `is_in_for` is carried from call to call. */
static const char *round_before(const Tokens *tokens, size_t index, bool *is_in_for) {
    const Token *token = &tokens->items[index];
    if (index >= 2 && token_is(token - 1, "(") && token_is(token - 2, "while")) {
        return "__cgrade_round(), ";
    }
    bool is_condition = *is_in_for && token_is(token - 1, ";");
    *is_in_for = token_is(token, "for") || (*is_in_for && !is_condition);
    return !is_condition ? NULL : token_is(token, ";") ? "__cgrade_round()" : "__cgrade_round(), ";
}

void switches_count_rounds(const Functions *functions, Insertions *insertions) {
    for (size_t f = 0; f < functions->sources->count; f++) {
        const Outline *outline = &functions->outlines[f];
        for (const Definition *own = outline->items; own < outline->items + outline->count; own++) {
            Tokens body = {(Token *)own->open, (size_t)(own->last - own->open) + 1};
            bool is_in_for = false;
            insertions_add(functions->arena, insertions, own->open->text.data + 1,
                           "__cgrade_round();");
            for (size_t i = 1; i < body.count; i++) {
                const char *text = round_before(&body, i, &is_in_for);
                if (text != NULL) {
                    insertions_add(functions->arena, insertions, body.items[i].text.data, text);
                }
            }
        }
    }
}

static bool holds(const BodyToken *first, const BodyToken *end, const Edit *edit) {
    Bytes last = end[-1].token.text;
    return first < end && start_of(first) <= edit->old.data &&
           edit->old.data + edit->old.size <= last.data + last.size;
}

/* A first value that can be worked out at run time, in the declaration from `first` to `end`. */
static bool find_value(const BodyToken *first, const BodyToken *end, const Edit *edit,
                       CodeStretch *stretch) {
    for (const BodyToken *sign = body_find(first, "= ;"); sign < end && body_is(sign, "=");
         sign = body_find(sign + 1, "= ;")) {
        *stretch = (CodeStretch){STRETCH_VALUE, sign + 1, .end = body_find(sign, ", ;")};
        if (holds(stretch->first, stretch->end, edit)) {
            return !body_is(first, "static") && !body_is(sign - 1, "]") && !body_is(sign + 1, "{");
        }
    }
    return false;
}

static bool find_in_heading(const Statement *statement, const Edit *edit, CodeStretch *stretch) {
    const BodyToken *first = statement->first + 2;
    bool is_for = body_is(statement->first, "for");
    for (int part = 0; first < statement->end; part++) {
        const BodyToken *end = body_find(first, ";");
        if (holds(first, end, edit)) {
            if (is_for && part == 0 && statement_declares(&(Statement){.first = first})) {
                return find_value(first, end, edit, stretch);
            }
            StretchKind kind = is_for && part != 1                   ? STRETCH_EFFECT
                               : body_is(statement->first, "switch") ? STRETCH_VALUE
                                                                     : STRETCH_CONDITION;
            *stretch = (CodeStretch){kind, first, .end = end};
            return true;
        }
        first = end + 1;
    }
    return false;
}

static bool find_stretch(const Statements *all, const Edit *edit, CodeStretch *stretch) {
    const Statement *statement = all->items + all->count;
    const Edit start = {.old = {edit->old.data, edit->is_structural ? 1 : edit->old.size}};
    do {
        if (statement-- == all->items) {
            return false;
        }
    } while (statement->file != edit->file->name ||
             !holds(statement->first, statement->after, &start));
    bool is_heading = body_is_any(statement->first, "if for while switch");
    bool declares = statement_declares(statement);
    if (!edit->is_structural &&
        ((is_heading && find_in_heading(statement, edit, stretch)) ||
         (declares && find_value(statement->first, statement->end, edit, stretch)))) {
        return true;
    }
    if (!edit->is_structural && !declares) {
        *stretch = (CodeStretch){STRETCH_STATEMENT, statement->first, .end = statement->after};
        return true;
    }
    while (!body_starts_statement(statement->first) && statement->governor >= 0) {
        statement = &all->items[statement->governor];
    }
    *stretch =
        (CodeStretch){STRETCH_REST, statement->first, .end = statement->first->parent->closer};
    return holds(stretch->first, stretch->end, edit);
}

/* The stretch with the edit made, on one line. NULL if it has a directive, which needs its own. */
static const char *copy_of(Arena *arena, const CodeStretch *stretch, const Edit *edit) {
    Bytes last = stretch->end[-1].token.text;
    File original = {.content = {start_of(stretch->first),
                                 (size_t)(last.data + last.size - start_of(stretch->first))}};
    Edit local = *edit;
    local.file = &original;
    Tokens tokens = tokenize(arena, edit_apply(arena, &local));
    g_autoptr(GString) copy = g_string_new(NULL);
    bool is_in_for = false;
    for (size_t i = 0; i < tokens.count; i++) {
        const char *round = round_before(&tokens, i, &is_in_for);
        Bytes text = tokens.items[i].text;
        if (tokens.items[i].kind == TOKEN_DIRECTIVE || memchr(text.data, '\n', text.size) != NULL) {
            return NULL;
        }
        g_string_append(copy, round != NULL ? round : "");
        g_string_append_c(g_string_append_len(copy, text.data, (gssize)text.size), ' ');
    }
    return arena_strdup(arena, copy->str);
}

/* Outer ones first, among those that start together. */
static int by_place(const void *a, const void *b) {
    const CodeStretch *left = a;
    const CodeStretch *right = b;
    if (left->first != right->first) {
        return start_of(left->first) < start_of(right->first) ? -1 : 1;
    }
    return left->kind != right->kind ? (int)left->kind - (int)right->kind
                                     : (left->edit > right->edit) - (left->edit < right->edit);
}

static void insert_stretch(Arena *arena, const CodeStretch *stretch, const GString *copies,
                           uint32_t first, size_t count, Insertions *insertions) {
    static const char *const CASTS[] = {
        [STRETCH_CONDITION] = "!!", [STRETCH_EFFECT] = "(void)", [STRETCH_VALUE] = ""};
    const char *is_on = arena_printf(arena, "__cgrade_edit - %uU < %zuU", first, count);
    const char *cast = CASTS[stretch->kind];
    if (cast != NULL) {
        insertions_add(
            arena, insertions, start_of(stretch->first),
            arena_printf(arena, "(%s ? %s\n%s(0) : %s(", is_on, copies->str, cast, cast));
        insertions_add(arena, insertions, start_of(stretch->end), "))");
        return;
    }
    bool is_rest = stretch->kind == STRETCH_REST;
    insertions_add(
        arena, insertions, start_of(stretch->first),
        arena_printf(arena, " if (%s) { %s\n; } else %s", is_on, copies->str, is_rest ? "{ " : ""));
    if (is_rest) {
        insertions_add(arena, insertions, start_of(stretch->end), "}");
    }
}

static void append_copy(GString *copies, StretchKind kind, uint32_t number, const char *copy) {
    static const char *const FORMS[][2] = {[STRETCH_REST] = {"{", "} else"},
                                           [STRETCH_STATEMENT] = {"{", "} else"},
                                           [STRETCH_CONDITION] = {"? !!(", ") :"},
                                           [STRETCH_EFFECT] = {"? (void)(", ") :"},
                                           [STRETCH_VALUE] = {"? (", ") :"}};
    g_string_append_printf(copies, "\n/*edit %u*/ %s(__cgrade_edit == %u) %s %s%s", number,
                           kind <= STRETCH_STATEMENT ? "if " : "", number, FORMS[kind][0], copy,
                           FORMS[kind][1]);
}

void switches_add(Arena *arena, const Statements *statements, const Edit *edits, size_t count,
                  uint32_t *numbers, Insertions *insertions) {
    CodeStretch *stretches = ARENA_NEW(arena, CodeStretch, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        CodeStretch *stretch = &stretches[found];
        if (numbers[i] != SWITCH_REFUSED) {
            numbers[i] = 0;
            bool fits = find_stretch(statements, &edits[i], stretch) &&
                        stretch->end - stretch->first <= LONGEST_COPY;
            stretch->edit = i;
            found += fits;
        }
    }
    qsort(stretches, found, sizeof *stretches, by_place);
    for (size_t first = 0, next = 0; first < found; first = next) {
        const CodeStretch *stretch = &stretches[first];
        g_autoptr(GString) copies = g_string_new(NULL);
        for (; next < found && stretches[next].first == stretch->first &&
               stretches[next].kind == stretch->kind;
             next++) {
            const char *copy = copy_of(arena, stretch, &edits[stretches[next].edit]);
            if (copy != NULL) {
                numbers[stretches[next].edit] = (uint32_t)next + 1;
                append_copy(copies, stretch->kind, (uint32_t)next + 1, copy);
            }
        }
        insert_stretch(arena, stretch, copies, (uint32_t)first + 1, next - first, insertions);
    }
}

uint32_t switches_number_at(Bytes source, size_t line) {
    static const char MARK[] = "/*edit ";
    Bytes text = text_line(source, line);
    return text.size > sizeof MARK && strncmp(text.data, MARK, strlen(MARK)) == 0
               ? (uint32_t)strtoul(text.data + strlen(MARK), NULL, 10)
               : 0;
}
