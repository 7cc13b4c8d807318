/* Edits of a declaration: a first value, and a wider type. */
#include "edit/site.h"

static void give_first_value(const EditSite *site, const BodyToken *token, const Name *name) {
    const BodyToken *last = token;
    while (body_is(last + 1, "[")) {
        last = last[1].closer;
    }
    if (body_is(last + 1, "=")) {
        return;
    }
    ADD_EDIT(site, COST_COMMON, behind(last, last != token ? " = {0}" : " = 0"));
    if (name->rank == 0) {
        ADD_EDIT(site, COST_SOMETIMES, behind(last, " = 1"));
    }
}

static void add_conversion_splices(const EditSite *site, const BodyToken *format, Splice **splices,
                                   size_t *count) {
    Bytes text = format->token.text;
    for (size_t i = 0; i + 1 < text.size; i++) {
        if (text.data[i] == '%' && text.data[i + 1] == 'f') {
            *ARENA_PUSH(site->arena, *splices, *count) = (Splice){{text.data + i + 1, 0}, "l"};
        }
    }
}

/* Every later float of the block goes with it, and so do the conversions that read them. */
static void make_double(const EditSite *site) {
    Splice *splices = NULL;
    size_t count = 0;
    const BodyToken *first = site->statement->first;
    for (const BodyToken *token = first; token < first->parent->closer; token++) {
        if (body_is(token, "float")) {
            *ARENA_PUSH(site->arena, splices, count) = replacing(token, "double");
        } else if (body_is(token, "scanf") && token[2].token.kind == TOKEN_STRING) {
            add_conversion_splices(site, token + 2, &splices, &count);
        }
    }
    site_add(site, COST_SOMETIMES, splices, count);
}

void edit_declarations(const EditSite *site) {
    static const char *const TYPES[][2] = {
        {"int", "long long"}, {"int", "float"}, {"float", "int"}, {"char", "int"}};
    const Statement *statement = site->statement;
    if (!statement_declares(statement)) {
        return;
    }
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        const Name *name = names_find(site->names, token);
        if (name != NULL && name->declared == token->token.text.data) {
            give_first_value(site, token, name);
        }
        if (token->token.kind == TOKEN_NUMBER && body_is(token - 1, "[") &&
            body_is(token + 1, "]")) {
            ADD_EDIT(site, COST_SOMETIMES, behind(token, "0"));
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (body_is(statement->first, TYPES[i][0])) {
            ADD_EDIT(site, COST_SOMETIMES, replacing(statement->first, TYPES[i][1]));
        }
    }
    if (body_is(statement->first, "float")) {
        make_double(site);
    }
}
