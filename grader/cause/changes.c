/* A print statement is seldom to blame for a wrong number, so this goes one step back from it. */
#include "base/text.h"
#include "cause/rules.h"

/* The name in `printf("...", name)`, or NULL. */
static const BodyToken *printed_variable(const Statement *printer) {
    const BodyToken *format = statement_string(printer);
    return format != NULL && body_is(format + 1, ",") && format[2].token.kind == TOKEN_WORD &&
                   body_is(format + 3, ")")
               ? format + 2
               : NULL;
}

static bool changes(const Statement *statement, Bytes name) {
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        if (bytes_equal(token->token.text, name) &&
            (body_is_any(token + 1, "= += -= *= /= %= ++ --") || body_is_any(token - 1, "++ --") ||
             (body_is(token - 1, "&") && statement_reads(statement)))) {
            return true;
        }
    }
    return false;
}

const Statement *find_change(const Evidence *evidence, const char *function, Bytes name,
                             bool never_ran) {
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (g_strcmp0(statement->function, function) == 0 && changes(statement, name) &&
            !(never_ran && evidence->trail->runs[i] > 0)) {
            return statement;
        }
    }
    return NULL;
}

static const Statement *latest_change(const Evidence *evidence, const Statement *printer,
                                      const BodyToken *name) {
    const uint32_t *latest = evidence->trail->latest;
    const Statement *found = NULL;
    uint32_t step = 0;
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (latest[i] > step && latest[i] < latest[printer - evidence->statements.items] &&
            statement->function == printer->function && changes(statement, name->token.text)) {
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
    const Statement *missed =
        name != NULL ? find_change(evidence, printer->function, name->token.text, true) : NULL;
    if (missed != NULL && (change == NULL || change->governor < 0)) {
        const char *what = arena_printf(evidence->arena, "changes %.*s", (int)name->token.text.size,
                                        name->token.text.data);
        say_not_run(evidence, cause, missed, what);
        return arena_printf(evidence->arena, " %s", cause->text);
    }
    if (change == NULL || statement_is_loop(change) || statement_reads(change)) {
        return "";
    }
    const Statement *governor = evidence_governor(evidence, change);
    uint32_t runs = evidence_runs(evidence, change);
    const char *when =
        governor == NULL
            ? ""
            : arena_printf(evidence->arena, ", which the %.*s on line %s ran %u time%s",
                           (int)governor->first->token.text.size, governor->first->token.text.data,
                           line_of(evidence, governor), runs, text_plural(runs));
    return arena_printf(evidence->arena, " %.*s was last changed on line %s%s.",
                        (int)name->token.text.size, name->token.text.data,
                        cause_at(evidence, cause, change, runs), when);
}
