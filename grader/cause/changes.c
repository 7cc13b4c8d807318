/* A print statement is seldom to blame for a wrong number, so this goes one step back from it. */
#include "base/text.h"
#include "cause/rules.h"

/* The name in `printf("...", name)` or `printf("...", name[i])`, or NULL. */
static const BodyToken *printed_variable(const Statement *printer) {
    const BodyToken *format = statement_string(printer);
    if (format == NULL || !body_is(format + 1, ",") || format[2].token.kind != TOKEN_WORD) {
        return NULL;
    }
    const BodyToken *after = format + 3;
    while (body_is(after, "[")) {
        after = after->closer + 1;
    }
    return body_is(after, ")") ? format + 2 : NULL;
}

static bool changes(const Statement *statement, const BodyToken *name) {
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        const BodyToken *after = token + 1;
        while (body_is(after, "[")) {
            after = after->closer + 1;
        }
        if (bytes_equal(token->token.text, name->token.text) &&
            (body_is_any(after, "= += -= *= /= %= ++ --") || body_is_any(token - 1, "++ --"))) {
            return true;
        }
    }
    return false;
}

static const Statement *latest_change(const Evidence *evidence, const Statement *printer,
                                      const BodyToken *name) {
    const uint32_t *latest = evidence->trail->latest;
    const Statement *found = NULL;
    uint32_t step = 0;
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (latest[i] > step && latest[i] < latest[printer - evidence->statements.items] &&
            statement->function == printer->function && changes(statement, name)) {
            found = statement;
            step = latest[i];
        }
    }
    return found;
}

const char *blame_change(const Evidence *evidence, Cause *cause) {
    const Statement *printer = evidence_statement(evidence, cause->moment);
    const BodyToken *name = printer != NULL ? printed_variable(printer) : NULL;
    const Statement *change = name != NULL ? latest_change(evidence, printer, name) : NULL;
    if (change == NULL || statement_is_loop(change)) {
        return "";
    }
    const Statement *governor = evidence_governor(evidence, change);
    uint32_t runs = evidence_runs(evidence, change);
    const char *when =
        governor == NULL
            ? ""
            : arena_printf(evidence->arena, ", which the %.*s on line %zu ran %u time%s",
                           (int)governor->first->token.text.size, governor->first->token.text.data,
                           statement_line(governor), runs, text_plural(runs));
    return arena_printf(evidence->arena, " %.*s was last changed on line %zu%s.",
                        (int)name->token.text.size, name->token.text.data,
                        cause_at(evidence, cause, change, runs), when);
}
