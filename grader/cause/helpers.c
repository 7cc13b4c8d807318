#include "cause/helpers.h"

/* The first function that it calls and that returns a value. */
static const char *called_by(const Evidence *evidence, const Statement *statement) {
    const Statements *all = &evidence->statements;
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        for (size_t i = 0; body_is(token + 1, "(") && i < all->count; i++) {
            const Statement *other = &all->items[i];
            if (other->function != statement->function && body_is(token, other->function) &&
                body_is(other->first, "return") && other->end > other->first + 1) {
                return other->function;
            }
        }
    }
    return NULL;
}

static const char *used_by(const Evidence *evidence, const Statement *statement) {
    const char *helper = called_by(evidence, statement);
    for (const Statement *earlier = statement; helper == NULL &&
                                               earlier > evidence->statements.items &&
                                               earlier[-1].function == statement->function;) {
        const BodyToken *assignment = statement_find(--earlier, "=");
        if (assignment != NULL && assignment[-1].token.kind == TOKEN_WORD &&
            evidence_runs(evidence, earlier) > 0 &&
            statement_find(statement,
                           arena_bytes(evidence->arena, assignment[-1].token.text).data)) {
            helper = called_by(evidence, earlier);
        }
    }
    return helper;
}

const char *helper_of(const Evidence *evidence, const Statement *statement, bool *is_direct) {
    const Statement *governor = evidence_governor(evidence, statement);
    const char *helper = used_by(evidence, statement);
    *is_direct = called_by(evidence, statement) != NULL;
    return helper == NULL && governor != NULL && body_is(governor->first, "if")
               ? used_by(evidence, governor)
               : helper;
}

Moment helper_return(const Evidence *evidence, const Trail *trail, const char *helper) {
    Moment found = {0, 0};
    uint32_t step = 0;
    for (uint32_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (statement->function == helper && body_is(statement->first, "return") &&
            trail->latest[i] > step) {
            found = (Moment){i, trail->runs[i]};
            step = trail->latest[i];
        }
    }
    return found;
}

Moment helper_entry(const Evidence *evidence, const Trail *trail, Moment leaving) {
    const Statement *items = evidence->statements.items;
    const char *helper = items[leaving.statement].function;
    Moment entry = {0, 0};
    for (uint32_t i = 0; i < evidence->statements.count; i++) {
        if (items[i].function == helper && statement_find(&items[i], helper) != NULL) {
            return (Moment){0, 0};
        }
        entry = items[i].function == helper && entry.run == 0 ? (Moment){i, trail->runs[i]} : entry;
    }
    return entry;
}

/* An outermost loop that this call came to, and whose body it did not run. */
static const Statement *idle_loop(const Evidence *evidence, const Trail *trail, Moment leaving) {
    Moment entry = helper_entry(evidence, trail, leaving);
    for (uint32_t i = entry.statement; entry.run > 0 && i < leaving.statement; i++) {
        const Statement *loop = &evidence->statements.items[i];
        if (statement_is_loop(loop) && evidence_loop_around(evidence, loop) == NULL &&
            trail->latest[i] >= trail->latest[entry.statement] &&
            trail->latest[i] > trail->latest[i + 1]) {
            return loop;
        }
    }
    return NULL;
}

const char *helper_say(const Evidence *evidence, const Trail *trail, Moment leaving,
                       const Values *entry) {
    Arena *arena = evidence->arena;
    const Statement *statement = evidence_statement(evidence, leaving);
    const Statement *loop = idle_loop(evidence, trail, leaving);
    return arena_printf(
        arena, "It used the result of %s(%s), which returned on line %s%s.", statement->function,
        entry->call_count > 0 ? call_arguments(arena, entry->calls) : "...",
        line_of(evidence, statement),
        loop != NULL ? arena_printf(arena, " without one round of the loop on line %s",
                                    line_of(evidence, loop))
                     : "");
}
