/* Each rule here is a test of one token, which is tried on every token of the statements that ran.
 */
#include "cause/rules.h"

#include <stdlib.h>

typedef bool TokenTest(const Statement *statement, const BodyToken *token);

static const BodyToken *find_token(const Evidence *evidence, Cause *cause, TokenTest *test) {
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        for (const BodyToken *token = statement->first;
             evidence->trail->runs[i] > 0 && token < statement->end; token++) {
            if (test(statement, token)) {
                cause_at(evidence, cause, statement, 0);
                cause->line = token->token.line;
                return token;
            }
        }
    }
    return NULL;
}

static bool is_constant(const BodyToken *token) {
    return token->token.kind == TOKEN_NUMBER || token->token.kind == TOKEN_CHAR;
}

/* A loop may do all its work in its heading, but then no block follows it. */
static bool ends_too_soon(const Statement *statement, const BodyToken *token) {
    const BodyToken *end = statement->end;
    return token == statement->first && body_is_any(token, "if for while") && body_is(end, ";") &&
           (body_is(token, "if") ? !body_is(end + 1, "else") : body_is(end + 1, "{"));
}

bool empty_body(const Evidence *evidence, Cause *cause) {
    const BodyToken *token = find_token(evidence, cause, ends_too_soon);
    return token != NULL &&
           cause_say(evidence, cause,
                     "The semicolon after the %.*s on line %s ends it, so what follows is not "
                     "part of it. Remove that semicolon.",
                     (int)token->token.text.size, token->token.text.data,
                     line_of_cause(evidence, cause));
}

static bool assigns_in_condition(const Statement *statement, const BodyToken *token) {
    return body_is_any(statement->first, "if while") && body_is(token, "=") &&
           (is_constant(token + 1) ||
            (token->parent == statement->first + 1 && body_is(statement->first, "if"))) &&
           body_is_any(token + 2, ") && ||");
}

bool assignment_in_condition(const Evidence *evidence, Cause *cause) {
    return find_token(evidence, cause, assigns_in_condition) != NULL &&
           cause_say(evidence, cause,
                     "The condition on line %s has one =, which assigns. To compare, write ==.",
                     line_of_cause(evidence, cause));
}

static long whole_number(const BodyToken *token) {
    char *end = NULL;
    long number = token->token.kind == TOKEN_NUMBER ? strtol(token->token.text.data, &end, 10) : 0;
    return end == token->token.text.data + token->token.text.size ? number : 0;
}

/* After `x *` or a cast, the division is of something else than the two numbers. */
static bool divides_whole_numbers(const Statement *statement G_GNUC_UNUSED,
                                  const BodyToken *token) {
    return body_is(token, "/") && whole_number(token - 1) > 0 && whole_number(token + 1) > 0 &&
           whole_number(token - 1) % whole_number(token + 1) != 0 && whole_number(token - 1) < 10 &&
           !body_is_any(token - 2, "* / % )");
}

bool whole_division(const Evidence *evidence, Cause *cause) {
    const BodyToken *token = find_token(evidence, cause, divides_whole_numbers);
    long top = token != NULL ? whole_number(token - 1) : 0;
    long bottom = token != NULL ? whole_number(token + 1) : 0;
    return bottom != 0 && cause_say(evidence, cause,
                                    "On line %s, %ld/%ld is %ld, because dividing whole numbers "
                                    "drops the fraction, and it is done before any + or -.",
                                    line_of_cause(evidence, cause), top, bottom, top / bottom);
}

static bool is_caret_as_power(const Statement *statement, const BodyToken *token) {
    return body_is(token, "^") && (body_is_any(token + 1, "2 3") || body_is(token - 1, "10")) &&
           statement_find(statement, "<< >> | ~") == NULL;
}

bool caret_as_power(const Evidence *evidence, Cause *cause) {
    return find_token(evidence, cause, is_caret_as_power) != NULL &&
           cause_say(
               evidence, cause,
               "The ^ on line %s is not a power: in C it combines bits. Multiply, or use pow.",
               line_of_cause(evidence, cause));
}

static bool is_constant_condition(const Statement *statement, const BodyToken *token) {
    if (!body_is_any(statement->first, "if while") || !is_constant(token) ||
        !body_is_any(token - 1, "( && ||")) {
        return false;
    }
    bool compares_constants = body_is_any(token + 1, "== != < > <= >=") && is_constant(token + 2) &&
                              body_is_any(token + 3, ") && ||");
    return compares_constants || (!body_is(token - 1, "(") && body_is_any(token + 1, ") && ||"));
}

bool constant_condition(const Evidence *evidence, Cause *cause) {
    return find_token(evidence, cause, is_constant_condition) != NULL &&
           cause_say(evidence, cause,
                     "A part of the condition on line %s has no variable in it, so it comes out "
                     "the same for every input. "
                     "Each part needs its own comparison, as in c == 'a' || c == 'b'.",
                     line_of_cause(evidence, cause));
}
