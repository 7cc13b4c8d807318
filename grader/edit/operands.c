/* Edits of what an expression works on: another variable, one more or less, a sign, a fraction. */
#include "edit/site.h"

#include "source/grammar.h"

static const char COMPARISONS[] = "< <= > >= == !=";

static bool are_alike(const Name *a, const Name *b) {
    return a != b && a->rank == b->rank && strcmp(a->type, b->type) == 0 &&
           strcmp(a->text, b->text) != 0 && a->role == b->role;
}

static bool is_assigned(const BodyToken *token) {
    return body_is_any(token + 1, "= += -= *= /= %= ++ --") || body_is_any(token - 1, "++ -- &");
}

/* Whether it is where a loop starts or stops, which is where most mistakes are. */
static bool is_in_loop_heading(const EditSite *site) {
    return statement_is_loop(site->statement);
}

static void use_other_name(const EditSite *site, const BodyToken *token, const Name *name) {
    for (const Name *other = site->names->items; other < site->names->items + site->names->count;
         other++) {
        bool fits = name != NULL ? are_alike(name, other)
                                 : other->role != NAME_FIELD && name_is_number(other, "int");
        if (fits && name_is_visible(other, token)) {
            bool is_near = name != NULL || is_in_loop_heading(site);
            ADD_EDIT(site, is_near ? COST_SOMETIMES : COST_SELDOM, replacing(token, other->text));
        }
    }
}

static void use_other_character(const EditSite *site, const BodyToken *token) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < site->all->count; i++) {
        const Statement *statement = &site->all->items[i];
        for (const BodyToken *other = statement->first; other < statement->end; other++) {
            if (other->token.kind == TOKEN_CHAR &&
                g_hash_table_add(seen, (char *)site_text(site, other))) {
                ADD_EDIT(site, COST_COMMON, replacing(token, site_text(site, other)));
            }
        }
    }
    const char *const usual[] = {"'\\0'", "'\\n'", "' '", "EOF"};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++) {
        ADD_EDIT(site, COST_SOMETIMES, replacing(token, usual[i]));
    }
    if (token->token.text.size == 3 && g_ascii_isdigit(token->token.text.data[1])) {
        ADD_EDIT(site, COST_COMMON,
                 replacing(token, arena_printf(site->arena, "%c", token->token.text.data[1])));
    }
}

/* Every use of the one in this statement becomes the other, as for arguments in the wrong order. */
static void swap_names(const EditSite *site, const BodyToken *a, const BodyToken *b) {
    Splice *splices = NULL;
    size_t count = 0;
    for (const BodyToken *token = site->statement->first; token < site->statement->end; token++) {
        bool is_a = bytes_equal(token->token.text, a->token.text);
        if (is_a || bytes_equal(token->token.text, b->token.text)) {
            *ARENA_PUSH(site->arena, splices, count) =
                replacing(token, site_text(site, is_a ? b : a));
        }
    }
    site_add(site, COST_SOMETIMES, splices, count);
    ADD_EDIT(site, COST_SELDOM, replacing(a, site_text(site, b)), replacing(b, site_text(site, a)));
}

static void swap_with_later(const EditSite *site, const BodyToken *token, const Name *name) {
    enum { REACH = 8 };
    for (const BodyToken *later = token + 1; later < MIN(site->statement->end, token + REACH);
         later++) {
        const Name *other = names_find(site->names, later);
        if (other != NULL && are_alike(name, other)) {
            swap_names(site, token, later);
        }
    }
}

/* The last token of the operand that starts here, such as the `]` of `a.b[i]`. */
static const BodyToken *operand_end(const BodyToken *token) {
    for (token = token->closer; body_is_any(token + 1, "( [ . ->");) {
        token = body_is_any(token + 1, ". ->") ? token + 2 : token[1].closer;
    }
    return token;
}

static void step_by_one(const EditSite *site, const BodyToken *first, const BodyToken *last) {
    bool is_bound = body_is_any(first - 1, COMPARISONS) || body_is_any(first - 1, "[ =");
    bool is_tight = body_is_any(first - 1, "* / % ! &") || body_is_any(last + 1, "* / %");
    bool is_last = body_is_any(last + 1, "; ) ] , && ||");
    if (!is_last && !is_tight && !body_is_any(last + 1, COMPARISONS)) {
        return; /* the same comes of stepping the sum's last term */
    }
    EditCost cost = is_bound && is_in_loop_heading(site) ? COST_COMMON
                    : is_last                            ? COST_SOMETIMES
                                                         : COST_SELDOM;
    ADD_EDIT(site, cost, before(first, is_tight ? "(" : ""),
             behind(last, is_tight ? " - 1)" : " - 1"));
    ADD_EDIT(site, cost, before(first, is_tight ? "(" : ""),
             behind(last, is_tight ? " + 1)" : " + 1"));
}

static void edit_operand(const EditSite *site, const BodyToken *first, const Name *name) {
    const BodyToken *last = operand_end(first);
    bool is_whole_array = name != NULL && name->rank > 0 && last == first;
    bool is_condition = body_is_any(first - 1, "&& ||") || body_is_any(last + 1, "&& || ?") ||
                        (body_is_any(first - 2, "if while") && body_is(last + 1, ")"));
    if (is_condition || body_is_any(first - 1, "return =")) {
        ADD_EDIT(site, is_condition ? COST_COMMON : COST_SELDOM, before(first, "!"));
    }
    if (is_whole_array || is_assigned(last) || is_assigned(first) ||
        first == site->statement->first) {
        return;
    }
    if (first->token.kind != TOKEN_NUMBER && !name_is_number(name, "float")) {
        step_by_one(site, first, last);
    }
    if (body_is_any(first - 1, "= return , ( { ? : ==") && !body_is(first, "0")) {
        ADD_EDIT(site, body_is_any(first - 1, "= return") ? COST_SOMETIMES : COST_SELDOM,
                 before(first, "-"));
    }
    if (body_is_any(first - 1, "+ - *") && !body_is_any(last + 1, "* / %") &&
        !body_is_any(first - 2, "( = , return")) {
        const Splice gap = behind(first - 2, "");
        Bytes term = {gap.old.data, (size_t)(behind(last, "").old.data - gap.old.data)};
        ADD_EDIT(site, body_is(first, "1") ? COST_COMMON : COST_SOMETIMES, (Splice){term, ""});
    }
}

static bool starts_operand(const EditSite *site, const BodyToken *token) {
    if (body_is(token, "(")) {
        bool is_cast =
            body_is_any(token + 1, "int long char float double unsigned struct const void");
        return !is_cast &&
               (token[-1].token.kind == TOKEN_PUNCTUATOR ? !body_is_any(token - 1, ") ]")
                                                         : body_is(token - 1, "return"));
    }
    const Name *name = names_find(site->names, token);
    return token->token.kind == TOKEN_NUMBER || token->token.kind == TOKEN_CHAR ||
           (grammar_is_name(&token->token) && !body_is_any(token - 1, ". ->") &&
            (name != NULL ? name->declared != token->token.text.data : body_is(token + 1, "(")));
}

/* Edits for numbers with a fraction. */
static void edit_reals(const EditSite *site) {
    const Statement *statement = site->statement;
    Splice *absolutes = NULL;
    size_t count = 0;
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        if (body_is(token, "/")) {
            ADD_EDIT(site, COST_SOMETIMES, before(token, "* 1.0 "));
        } else if (body_is(token, "abs")) {
            *ARENA_PUSH(site->arena, absolutes, count) = replacing(token, "fabs");
        } else if (body_is(token, "=") &&
                   name_is_number(names_find(site->names, token - 1), "float")) {
            ADD_EDIT(site, COST_SOMETIMES, before(token + 1, "fabs("),
                     behind(body_find(token, "; ,") - 1, ")"));
        }
    }
    if (count > 0) {
        site_add(site, COST_OFTEN, absolutes, count);
    }
}

void edit_operands(const EditSite *site) {
    for (const BodyToken *token = site->statement->first; token < site->statement->end; token++) {
        const Name *name = names_find(site->names, token);
        bool is_use = name != NULL && name->declared != token->token.text.data;
        if (is_use || token->token.kind == TOKEN_NUMBER) {
            use_other_name(site, token, name);
        }
        if (is_use) {
            swap_with_later(site, token, name);
        }
        if (is_use && name_is_number(name, "int") && !is_assigned(token) &&
            body_is(token - 1, "=")) {
            ADD_EDIT(site, COST_SOMETIMES, replacing(token, "0"));
            ADD_EDIT(site, COST_SOMETIMES, replacing(token, "1"));
        }
        if (token->token.kind == TOKEN_CHAR) {
            use_other_character(site, token);
        }
        if (starts_operand(site, token)) {
            edit_operand(site, token, name);
        }
    }
    edit_reals(site);
}
