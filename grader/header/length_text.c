/* A formula is parsed by recursive descent into postfix terms. One that is just a product plus a
 * constant is then kept in that form, from which its factors can be worked out. */
#include "header/length_text.h"

#include "base/text.h"
#include "source/tokens.h"
#include "value/nodes.h"
#include "value/shape.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const Node *node;
    const Siblings *siblings;
    const char *text;
    const Token *at, *end;
    Term *terms;
    size_t count;
    GError **error;
} FormulaParser;

bool sibling_find(Arena *arena, const Node *node, const Siblings *siblings, const char *name,
                  int *index, GError **error) {
    bool is_record = siblings->record != NULL;
    *index =
        is_record ? field_named(siblings->record, name) : param_index(siblings->function, name);
    if (*index >= 0 || (!is_record && strcmp(name, "returns") == 0)) {
        return true;
    }
    size_t count = sibling_count(siblings);
    const char **names = ARENA_NEW(arena, const char *, count + 2);
    for (size_t i = 0; i < count + !is_record; i++) {
        names[i] = sibling_name(siblings, (int)i - !is_record);
    }
    return node_fail_unknown(node, is_record ? "field" : "parameter", name, names, error);
}

static bool fail_formula(const FormulaParser *parser) {
    return node_fail(parser->node, parser->error,
                     "[%s] is not a length. A length is made of numbers, names, + - * / %%, "
                     "strlen, min and max, in at most %d terms; or it is as in [until NULL]",
                     text_one_line(parser->arena, bytes_of(parser->text)), MAX_TERMS);
}

static bool takes(FormulaParser *parser, const char *choices) {
    bool is_there = parser->at < parser->end && token_in(parser->at, choices);
    parser->at += is_there;
    return is_there;
}

static bool expects(FormulaParser *parser, const char *text) {
    return takes(parser, text) || fail_formula(parser);
}

static bool add_term(FormulaParser *parser, Term term) {
    *ARENA_PUSH(parser->arena, parser->terms, parser->count) = term;
    return parser->count <= MAX_TERMS || fail_formula(parser);
}

static const char *take_word(FormulaParser *parser) {
    return parser->at < parser->end && parser->at->kind == TOKEN_WORD
               ? arena_bytes(parser->arena, parser->at++->text).data
               : NULL;
}

/* A number or a character. */
static bool take_constant(FormulaParser *parser, int64_t *number) {
    if (parser->at == parser->end) {
        return false;
    }
    const char *text = arena_bytes(parser->arena, parser->at++->text).data;
    if (*text == '\'') {
        g_autofree char *plain = g_strcompress(text);
        *number = (unsigned char)plain[1];
        return strlen(plain) == 1 || strlen(plain) == 3;
    }
    guint64 whole = 0;
    bool is_number = g_ascii_string_to_unsigned(text, 10, 0, 999999999, &whole, NULL);
    *number = (int64_t)whole;
    return is_number;
}

static bool parse_operand(FormulaParser *parser, TermKind kind) {
    Term term = {kind, .field = NO_FIELD};
    takes(parser, "*");
    const char *name = take_word(parser);
    if (name == NULL) {
        return fail_formula(parser);
    }
    if (!sibling_find(parser->arena, parser->node, parser->siblings, name, &term.sibling,
                      parser->error)) {
        return false;
    }
    if (takes(parser, "-> .")) {
        const char *field = take_word(parser);
        const Type *type = record_of(sibling_type(parser->siblings, term.sibling));
        if (field == NULL || (term.field = field_named(type, field)) == NO_FIELD) {
            return node_fail(parser->node, parser->error, "'%s' has no field '%s'", name,
                             field != NULL ? field : "");
        }
    }
    return add_term(parser, term);
}

static bool parse_sum(FormulaParser *parser);

static bool parse_factor(FormulaParser *parser) {
    const Token *first = parser->at;
    bool is_call = parser->end - first > 1 && token_is(first + 1, "(");
    if (is_call && takes(parser, "strlen")) {
        return expects(parser, "(") && parse_operand(parser, TERM_STRLEN) && expects(parser, ")");
    }
    if (is_call && takes(parser, "min max")) {
        return expects(parser, "(") && parse_sum(parser) && expects(parser, ",") &&
               parse_sum(parser) && expects(parser, ")") &&
               add_term(parser, (Term){.kind = token_is(first, "min") ? TERM_MIN : TERM_MAX});
    }
    if (takes(parser, "(")) {
        return parse_sum(parser) && expects(parser, ")");
    }
    if (first < parser->end && (first->kind == TOKEN_NUMBER || first->kind == TOKEN_CHAR)) {
        Term term = {.kind = TERM_NUMBER};
        return take_constant(parser, &term.number) ? add_term(parser, term) : fail_formula(parser);
    }
    return parse_operand(parser, TERM_SIBLING);
}

static bool parse_product(FormulaParser *parser) {
    bool ok = parse_factor(parser);
    while (ok && takes(parser, "* / %")) {
        char sign = *parser->at[-1].text.data;
        TermKind kind = sign == '*' ? TERM_MULTIPLY : sign == '/' ? TERM_DIVIDE : TERM_REMAINDER;
        ok = parse_factor(parser) && add_term(parser, (Term){.kind = kind});
    }
    return ok;
}

static bool parse_sum(FormulaParser *parser) {
    bool ok = parse_product(parser);
    while (ok && takes(parser, "+ -")) {
        TermKind kind = token_is(parser->at - 1, "+") ? TERM_ADD : TERM_SUBTRACT;
        ok = parse_product(parser) && add_term(parser, (Term){.kind = kind});
    }
    return ok;
}

/* Whether the terms are a number, or one or two integers multiplied, plus or minus a number. */
static bool as_product(const Siblings *siblings, const Term *terms, size_t count, Extent *extent) {
    *extent = (Extent){.is_given = true, .constant = terms[0].number};
    if (count == 1 && terms[0].kind == TERM_NUMBER) {
        return true;
    }
    TermKind last = terms[count - 1].kind;
    if (count > 2 && terms[count - 2].kind == TERM_NUMBER &&
        (last == TERM_ADD || last == TERM_SUBTRACT)) {
        extent->constant = last == TERM_ADD ? terms[count - 2].number : -terms[count - 2].number;
        count -= 2;
    }
    bool is_product = count == 1 || (count == 3 && terms[2].kind == TERM_MULTIPLY);
    for (size_t i = 0; is_product && i < MIN(count, 2); i++) {
        is_product = terms[i].kind == TERM_SIBLING && terms[i].field == NO_FIELD &&
                     sibling_type(siblings, terms[i].sibling)->kind != TYPE_CHAR;
        extent->factors[extent->factor_count++] = terms[i].sibling;
    }
    return is_product;
}

static bool parse_sentinel(FormulaParser *parser, Length *length) {
    length->extent = (Extent)UNTIL_NULL;
    if (parser->end - parser->at > 1 && token_in(parser->at + 1, "is ==")) {
        length->sentinel_field = take_word(parser);
        parser->at++;
    }
    if (takes(parser, "NULL null")) {
        return true;
    }
    int64_t sign = takes(parser, "-") ? -1 : 1;
    bool is_number = take_constant(parser, &length->extent.constant);
    length->extent.constant *= sign;
    return is_number || fail_formula(parser);
}

bool length_parse(Arena *arena, const Node *node, const Siblings *siblings, const char *text,
                  Length *length, GError **error) {
    Tokens tokens = tokenize(arena, bytes_of(text));
    FormulaParser parser = {
        arena, node, siblings, text, tokens.items, tokens.items + tokens.count, .error = error};
    *length = (Length){0};
    if (tokens.count == 0 || tokens.count > 4 * (size_t)MAX_TERMS) {
        return fail_formula(&parser);
    }
    bool has_sentinel =
        tokens.count > 1 && param_index(siblings->function, "until") < 0 && takes(&parser, "until");
    if (!(has_sentinel ? parse_sentinel(&parser, length) : parse_sum(&parser))) {
        return false;
    }
    if (!has_sentinel && !as_product(siblings, parser.terms, parser.count, &length->extent)) {
        length->extent = (Extent){true, .terms = parser.terms, .term_count = parser.count,
                                  .text = arena_strdup(arena, text)};
    }
    return parser.at == parser.end || fail_formula(&parser);
}
