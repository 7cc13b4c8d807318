/* Edits of which statements run: braces, semicolons, `else`, `break` and `return`, and the few
 * short statements that beginners forget. */
#include "edit/site.h"

/* The statement that follows this one in its block, or NULL. */
static const Statement *next_in_block(const EditSite *site, const Statement *statement) {
    for (const Statement *next = statement + 1; next < site->all->items + site->all->count;
         next++) {
        if (next->first == statement->after) {
            return next;
        }
    }
    return NULL;
}

static const Statement *governor_of(const EditSite *site, const Statement *statement) {
    return statement->governor >= 0 ? &site->all->items[statement->governor] : NULL;
}

static bool is_within(const EditSite *site, const char *keywords) {
    const Statement *outer = governor_of(site, site->statement);
    while (outer != NULL && !body_is_any(outer->first, keywords)) {
        outer = governor_of(site, outer);
    }
    return outer != NULL;
}

/* Adds a statement after this one, under the same `if` or loop. */
static void append(const EditSite *site, EditCost cost, const char *text) {
    const BodyToken *first = site->statement->first;
    bool is_bare = !body_starts_statement(first) && !body_is(first - 1, ":");
    ADD_EDIT(site, cost, before(first, is_bare ? "{ " : ""),
             behind(site->statement->after - 1,
                    arena_printf(site->arena, " %s%s", text, is_bare ? " }" : "")));
}

static void take_in_next(const EditSite *site, const BodyToken *from, const char *opening) {
    enum { MOST = 4 };
    const Statement *next = site->statement;
    for (int taken = 0; taken < MOST && (next = next_in_block(site, next)) != NULL; taken++) {
        ADD_EDIT(site, taken == 0 ? COST_COMMON : COST_SOMETIMES,
                 before(site->statement->first, ""), before(from, opening),
                 behind(next->after - 1, " }"))
            ->is_structural = true;
    }
}

static void edit_heading(const EditSite *site) {
    const Statement *statement = site->statement;
    const BodyToken *body = statement->end;
    const Statement *next = next_in_block(site, statement);
    bool has_else = false;
    for (const Statement *inner = statement + 1; inner < site->all->items + site->all->count;
         inner++) {
        has_else |= governor_of(site, inner) == statement && inner->is_else;
    }
    if (body_is(body, ";")) {
        ADD_EDIT(site, COST_OFTEN, before(statement->first, ""), replacing(body, ""))
            ->is_structural = true;
    } else if (!has_else && !body_is(body, "{")) {
        take_in_next(site, body, "{ ");
    } else if (!has_else && next != NULL) {
        ADD_EDIT(site, COST_SOMETIMES, before(statement->first, ""), replacing(body->closer, ""),
                 behind(next->after - 1, " }"))
            ->is_structural = true;
    }
    if (body_is(statement->first, "if") && next != NULL) {
        take_in_next(site, next->first, "else { ");
    }
    if (has_else && body_is(statement->after - 1, ";")) {
        const BodyToken *last_else = statement->after - 1;
        while (!body_is(last_else, "else")) {
            last_else--;
        }
        take_in_next(site, last_else + 1, "{ ");
    }
}

/* The last statement of a block may belong after it. */
static void move_out(const EditSite *site) {
    const Statement *statement = site->statement;
    const Statement *governor = governor_of(site, statement);
    if (governor != NULL && statement->after + 1 == governor->after &&
        body_is(statement->after, "}") && !body_is(statement->first - 1, "{") &&
        body_starts_statement(statement->first)) {
        EditSite outer = *site;
        outer.statement = governor;
        ADD_EDIT(&outer, COST_SOMETIMES, before(governor->first, ""),
                 before(statement->first, "} "), replacing(statement->after, ""))
            ->is_structural = true;
    }
}

static void swap_with_next(const EditSite *site) {
    const Statement *statement = site->statement;
    const Statement *next = next_in_block(site, statement);
    if (next != NULL && body_starts_statement(statement->first) &&
        statement->after[-1].token.line - statement_line(statement) == 0 &&
        next->after[-1].token.line == statement_line(next)) {
        Bytes first = span(statement->first, statement->after - 1);
        Bytes second = span(next->first, next->after - 1);
        ADD_EDIT(site, COST_SELDOM, (Splice){first, arena_bytes(site->arena, second).data},
                 (Splice){second, arena_bytes(site->arena, first).data})
            ->is_structural = true;
    }
}

/* What a loop builds up may need to start afresh each time, or to be ended after it. */
static void edit_around_loop(const EditSite *site) {
    const Statement *loop = site->statement;
    bool prints = false;
    for (const BodyToken *token = loop->end; token < loop->after; token++) {
        const Name *name = names_find(site->names, token);
        prints |= body_is_any(token, "printf putchar");
        if (name == NULL || name->role != NAME_VARIABLE || !name_is_visible(name, loop->first)) {
            continue;
        }
        if (name->rank == 0 && body_is_any(token + 1, "= += *= ++") &&
            is_within(site, "for while do") && body_starts_statement(loop->first)) {
            ADD_EDIT(site, COST_SOMETIMES,
                     before(loop->first, arena_printf(site->arena, "%s = 0; ", name->text)));
            ADD_EDIT(site, COST_SELDOM,
                     before(loop->first, arena_printf(site->arena, "%s = 1; ", name->text)));
        }
        if (name->rank == 1 && strcmp(name->type, "char") == 0 && body_is(token + 1, "[") &&
            body_is(token[1].closer + 1, "=") && token[2].token.kind == TOKEN_WORD) {
            append(site, COST_SOMETIMES,
                   arena_printf(site->arena, "%s[%s] = '\\0';", name->text,
                                site_text(site, token + 2)));
        }
    }
    if (prints) {
        append(site, COST_COMMON, "printf(\"\\n\");");
    }
}

void edit_flow(const EditSite *site) {
    const Statement *statement = site->statement;
    const BodyToken *first = statement->first;
    bool ends_branch =
        body_is_any(statement->after, "} else case default") || !body_starts_statement(first);
    if (body_is_any(first, "if for while") && statement->end > first + 1) {
        edit_heading(site);
    }
    if (statement_is_loop(statement)) {
        edit_around_loop(site);
    }
    if (body_is(first + 1, "(") && first[1].closer + 1 == statement->end &&
        body_is(statement->end, ";") && !body_is_any(first, "if for while return printf scanf")) {
        ADD_EDIT(site, COST_COMMON, before(first, "return "));
    }
    if (body_is_any(first, "break continue")) {
        ADD_EDIT(site, COST_SOMETIMES,
                 replacing(first, body_is(first, "break") ? "continue" : "break"));
    } else if (ends_branch && !body_is(first, "return") && !statement_declares(statement)) {
        if (is_within(site, "for while do switch")) {
            append(site,
                   body_is_any(statement->after, "case default") ? COST_OFTEN : COST_SOMETIMES,
                   "break;");
        }
        if (is_within(site, "if") && strcmp(statement->function, "main") == 0) {
            append(site, COST_SOMETIMES, "return 0;");
        }
    }
    move_out(site);
    swap_with_next(site);
}
