/* A statement in a block gets a call before it. One that an `if`, a loop or a label governs must
 * stay a single statement, so it gets `if (call) ; else` before it, which leaves every other `else`
 * with the `if` that it had. */
#include "inspect/statements.h"

#include "runner/trail.h"
#include "source/grammar.h"

enum { DEEPEST = 500 };

typedef struct {
    Arena *arena;
    Statements *all;
    Statement place; /* with the file, function and governor of what is being read */
    bool is_governed;
    size_t depth;
} StatementReader;

const BodyToken *statement_find(const Statement *statement, const char *words) {
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        if (body_is_any(token, words)) {
            return token;
        }
    }
    return NULL;
}

const BodyToken *statement_string(const Statement *statement) {
    for (const BodyToken *token = statement->first; token < statement->end; token++) {
        if (token->token.kind == TOKEN_STRING) {
            return token;
        }
    }
    return NULL;
}

bool statement_declares(const Statement *statement) {
    const BodyToken *first = statement->first;
    const BodyToken *name = first + 1;
    if (!grammar_is_name(&first->token)) {
        return first->token.kind == TOKEN_WORD && !grammar_is_statement(&first->token) &&
               !body_is(first, "sizeof");
    }
    while (body_is(name, "*")) {
        name++;
    }
    return name->token.kind == TOKEN_WORD;
}

static void insert(const StatementReader *reader, const BodyToken *before, const char *text) {
    insertions_add(reader->arena, &reader->all->insertions, before->token.text.data, text);
}

static int add_statement(const StatementReader *reader, const BodyToken *first,
                         const BodyToken *end) {
    Statements *all = reader->all;
    size_t number = all->count;
    if (number == MAX_STATEMENTS) {
        return -1;
    }
    Statement *statement = ARENA_PUSH(reader->arena, all->items, all->count);
    *statement = reader->place;
    statement->first = first;
    statement->end = end;
    insert(reader, first,
           arena_printf(reader->arena,
                        reader->is_governed ? " if (__cgrade_ran(%zu, %d)) ; else "
                                            : "__cgrade_ran(%zu, %d); ",
                        number, statement_prints(statement)));
    for (const BodyToken *token = first; token < end; token++) {
        if (body_is_any(token, "scanf fscanf") && body_is(token + 1, "(")) {
            insert(reader, token, "__cgrade_");
            insert(reader, token + 2, arena_printf(reader->arena, "%zu, ", number));
        }
    }
    return (int)number;
}

static const BodyToken *read_statement(StatementReader reader, const BodyToken *first);

static const BodyToken *read_governed(StatementReader reader, int governor, bool is_else,
                                      const BodyToken *first) {
    reader.place.governor = governor;
    reader.place.is_else = is_else;
    reader.is_governed = true;
    return read_statement(reader, first);
}

/* It ends at its semicolon, or at the block that follows a macro such as `EACH(item)`. */
static const BodyToken *read_simple(const StatementReader *reader, const BodyToken *first) {
    const BodyToken *end = body_find(first, "; {");
    while (body_is(end, "{") && !end->is_block) {
        end = body_find(end->closer + 1, "; {");
    }
    int number = add_statement(reader, first, end);
    if (body_is(end, "{")) {
        return read_governed(*reader, number, false, end);
    }
    return body_is(end, ";") ? end + 1 : end;
}

static const BodyToken *read_whole(StatementReader reader, const BodyToken *first) {
    if (reader.depth++ > DEEPEST || body_is(first, "}")) {
        return body_is(first, "}") ? first : first->parent->closer;
    }
    if (body_is(first, "{")) {
        reader.is_governed = false;
        for (const BodyToken *token = first + 1; token < first->closer;) {
            token = read_statement(reader, token);
        }
        return first->closer + 1;
    }
    if (body_is(first, "case") || (first->token.kind == TOKEN_WORD && body_is(first + 1, ":"))) {
        const BodyToken *colon = body_find(first, ":");
        reader.is_governed = true;
        return body_is(colon, ":") ? read_statement(reader, colon + 1) : colon;
    }
    if (body_is(first, "do")) {
        const BodyToken *next =
            read_governed(reader, add_statement(&reader, first, first + 1), false, first + 1);
        return body_is(next, "while") && body_is(next[1].closer + 1, ";") ? next[1].closer + 2
                                                                          : next;
    }
    if (!body_is_any(first, "if for while switch") || !body_is(first + 1, "(")) {
        return read_simple(&reader, first);
    }
    int number = add_statement(&reader, first, first[1].closer + 1);
    const BodyToken *next = read_governed(reader, number, false, first[1].closer + 1);
    return body_is(first, "if") && body_is(next, "else")
               ? read_governed(reader, number, true, next + 1)
               : next;
}

/* Returns the token after it. */
static const BodyToken *read_statement(StatementReader reader, const BodyToken *first) {
    size_t number = reader.all->count;
    const BodyToken *after = read_whole(reader, first);
    if (number < reader.all->count && reader.all->items[number].first == first) {
        reader.all->items[number].after = after;
    }
    return after;
}

Statements statements_read(const Functions *functions) {
    Statements all = {0};
    for (size_t i = 0; i < functions->sources->count; i++) {
        const Outline *outline = &functions->outlines[i];
        for (const Definition *function = outline->items;
             function < outline->items + outline->count; function++) {
            const BodyToken *body = body_read(functions->arena, function);
            Statement place = {functions->sources->items[i].name, function->name, .governor = -1};
            if (body != NULL) {
                read_statement((StatementReader){functions->arena, &all, place, false, 0}, body);
            }
        }
    }
    return all;
}
