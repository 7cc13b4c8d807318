#include "edit/names.h"

#include "source/grammar.h"

enum { MOST_NAMES = 1000 };

typedef struct {
    Arena *arena;
    const Outline *outline;
    const Statements *statements;
    SourceNames names;
} NameReader;

static const char *type_at(Arena *arena, const Token *token, const Token *end) {
    if (token_in(token, "int long short unsigned signed bool _Bool size_t")) {
        return "int";
    }
    if (token_in(token, "float double char")) {
        return token_is(token, "char") ? "char" : "float";
    }
    const Token *name = token + 1;
    while (name < end && token_is(name, "*")) {
        name++;
    }
    bool is_type = grammar_is_name(token) && name + 1 < end && grammar_is_name(name) &&
                   (name == token + 1 || token_in(token - 1, "; { } struct const static") ||
                    (token_in(token - 1, "( ,") && g_ascii_isupper(*token->text.data)));
    return is_type ? arena_bytes(arena, token->text).data : NULL;
}

/* NULL outside any function. */
static const char *scope_end_of(const NameReader *reader, const Token *name) {
    for (size_t i = 0; i < reader->statements->count; i++) {
        const Statement *statement = &reader->statements->items[i];
        if (statement->first->token.text.data <= name->text.data &&
            name->text.data < statement->end->token.text.data) {
            return (statement_is_loop(statement) ? statement->after
                                                 : statement->first->parent->closer)
                ->token.text.data;
        }
    }
    const Definition *function = outline_find(reader->outline, name->line, name->column);
    return function != NULL ? function->last->text.data : NULL;
}

static const Token *past_brackets(const Token *token, const Token *end) {
    int depth = 0;
    do {
        depth += token_in(token, "( [ {") - token_in(token, ") ] }");
    } while (++token < end && depth > 0);
    return token;
}

/* Reads the names that follow a type, and returns the token at which it stopped. */
static const Token *read_declarators(NameReader *reader, const Token *token, const Token *end,
                                     Name name) {
    while (token + 1 < end) {
        for (name.rank = 0; token + 1 < end && token_is(token, "*"); token++) {
            name.rank++;
        }
        if (token + 1 >= end || !grammar_is_name(token) || !token_in(token + 1, "= , ; [ )")) {
            break;
        }
        name.text = arena_bytes(reader->arena, token->text).data;
        name.declared = token->text.data;
        name.scope_end = scope_end_of(reader, token);
        for (token++; token < end && token_is(token, "["); token = past_brackets(token, end)) {
            name.rank++;
        }
        *ARENA_PUSH(reader->arena, reader->names.items, reader->names.count) = name;
        while (token < end && !token_in(token, ", ; )")) {
            token = past_brackets(token, end);
        }
        if (token == end || !token_is(token++, ",")) {
            break;
        }
    }
    return token;
}

/* By custom, a word in capitals is a constant. */
static void add_constant(NameReader *reader, const Token *token) {
    const char *text = arena_bytes(reader->arena, token->text).data;
    bool is_new = token->kind == TOKEN_WORD && token->text.size > 1 &&
                  !token_in(token, "NULL FILE") && strpbrk(text, G_CSET_a_2_z) == NULL;
    for (size_t i = 0; is_new && i < reader->names.count; i++) {
        is_new = strcmp(reader->names.items[i].text, text) != 0;
    }
    if (is_new) {
        *ARENA_PUSH(reader->arena, reader->names.items, reader->names.count) = (Name){
            NAME_CONSTANT, text, "int", .declared = reader->outline->tokens.items->text.data};
    }
}

SourceNames names_read(Arena *arena, const Outline *outline, const Statements *statements) {
    NameReader reader = {arena, outline, statements, {0}};
    const Token *first = outline->tokens.items;
    const Token *end = first + outline->tokens.count;
    int braces = 0;
    int parentheses = 0;
    for (const Token *token = first + 1; token < end && reader.names.count < MOST_NAMES;) {
        const char *type = type_at(arena, token, end);
        bool is_outside = type != NULL && outline_find(outline, token->line, token->column) == NULL;
        const Token *next =
            type != NULL && !(is_outside && parentheses > 0)
                ? read_declarators(
                      &reader, token + 1, end,
                      (Name){is_outside && braces > 0 ? NAME_FIELD : NAME_VARIABLE, .type = type})
                : token + 1;
        for (; token < next; token++) {
            braces += token_brace_step(token);
            parentheses += token_is(token, "(") - token_is(token, ")");
        }
    }
    for (const Token *token = first; token < end && reader.names.count < MOST_NAMES; token++) {
        add_constant(&reader, token);
    }
    return reader.names;
}

bool name_is_visible(const Name *name, const BodyToken *where) {
    const char *at = where->token.text.data;
    return name->declared <= at && (name->scope_end == NULL || at < name->scope_end);
}

const Name *names_find(const SourceNames *names, const BodyToken *token) {
    bool is_field = body_is_any(token - 1, ". ->");
    for (size_t i = token->token.kind == TOKEN_WORD ? names->count : 0; i-- > 0;) {
        const Name *name = &names->items[i];
        if (body_is(token, name->text) && (name->role == NAME_FIELD) == is_field &&
            name_is_visible(name, token)) {
            return name;
        }
    }
    return NULL;
}
