/* A shape is a series of clauses, in any order. */
#include "header/shape_text.h"

#include "source/tokens.h"

typedef struct {
    Arena *arena;
    const Siblings *siblings;
    const Token *at, *end;
    Shape *shape;
    GError **error;
} ShapeParser;

static bool fail_shape(const ShapeParser *parser) {
    return node_fail(parser->shape->node, parser->error,
                     "this is not a shape. Some shapes: \"[n]\", \"[rows][cols]\", out, "
                     "\"inout [n]\", taken, \"out string [size]\", \"out [n] filled [returns]\", "
                     "\"[until NULL]\", \"of int\", back, \"last of head\", \"when kind is WORD\"");
}

static bool takes(ShapeParser *parser, const char *word) {
    bool is_there = parser->at < parser->end && token_is(parser->at, word);
    parser->at += is_there;
    return is_there;
}

/* The text from here up to one of `stops`, or to the end. NULL if that is nothing. */
static const char *take_until(ShapeParser *parser, const char *stops) {
    const Token *first = parser->at;
    while (parser->at < parser->end && !token_in(parser->at, stops)) {
        parser->at++;
    }
    if (parser->at == first) {
        return NULL;
    }
    Bytes last = parser->at[-1].text;
    size_t size = (size_t)(last.data - first->text.data) + last.size;
    return arena_bytes(parser->arena, (Bytes){first->text.data, size}).data;
}

#define CLAUSES "[ filled any_order when ignored owned copied"

/* The opening bracket has been taken. */
static bool parse_length(ShapeParser *parser, Length *length) {
    const char *text = take_until(parser, "[ ]");
    if (!takes(parser, "]")) {
        return fail_shape(parser);
    }
    return length_parse(parser->arena, parser->shape->node, parser->siblings,
                        text != NULL ? text : "", length, parser->error);
}

static bool parse_condition(ShapeParser *parser) {
    Shape *shape = parser->shape;
    shape->tag = take_until(parser, "is");
    const char *values = takes(parser, "is") ? take_until(parser, CLAUSES) : NULL;
    if (shape->tag == NULL || values == NULL) {
        return fail_shape(parser);
    }
    shape->tag_values = arena_own(parser->arena, g_regex_split_simple("\\s+or\\s+", values, 0, 0),
                                  (GDestroyNotify)g_strfreev);
    return true;
}

static bool takes_mode(ShapeParser *parser) {
    static const struct {
        const char *word;
        ParamMode mode;
    } MODES[] = {{"in", PARAM_IN},     {"out", PARAM_OUT},     {"inout", PARAM_INOUT},
                 {"copied", PARAM_IN}, {"taken", PARAM_TAKEN}, {"emptied", PARAM_INOUT}};
    Shape *shape = parser->shape;
    for (size_t i = 0; i < G_N_ELEMENTS(MODES) && !shape->has_mode; i++) {
        if (takes(parser, MODES[i].word)) {
            shape->has_mode = true;
            shape->mode = MODES[i].mode;
            shape->is_emptied = token_is(parser->at - 1, "emptied");
            shape->is_copied = token_is(parser->at - 1, "copied");
            return true;
        }
    }
    return false;
}

static bool takes_word(ShapeParser *parser) {
    Shape *shape = parser->shape;
    const struct {
        const char *word;
        bool *flag;
    } FLAGS[] = {{"zeroed", &shape->is_zeroed},       {"owned", &shape->is_owned},
                 {"any_order", &shape->is_unordered}, {"ignored", &shape->is_ignored},
                 {"circular", &shape->is_circular},   {"forward", &shape->has_link}};
    for (size_t i = 0; i < G_N_ELEMENTS(FLAGS); i++) {
        if (takes(parser, FLAGS[i].word)) {
            return *FLAGS[i].flag = true;
        }
    }
    if (shape->chars == CHARS_BY_DEFAULT && (takes(parser, "string") || takes(parser, "chars"))) {
        shape->chars = token_is(parser->at - 1, "string") ? CHARS_AS_STRING : CHARS_APART;
        return true;
    }
    return takes_mode(parser);
}

static bool parse_link(ShapeParser *parser) {
    Shape *shape = parser->shape;
    shape->has_link = true;
    shape->link = takes(parser, "back")    ? LINK_BACK
                  : takes(parser, "last")  ? LINK_LAST
                  : takes(parser, "count") ? LINK_COUNT
                                           : LINK_PLAIN;
    if (shape->link > LINK_BACK && takes(parser, "of")) {
        shape->link_source = take_until(parser, CLAUSES);
    }
    return shape->link == LINK_BACK || shape->link_source != NULL || fail_shape(parser);
}

static bool parse_clause(ShapeParser *parser) {
    Shape *shape = parser->shape;
    if (takes(parser, "[")) {
        return parse_length(parser, ARENA_PUSH(parser->arena, shape->lengths, shape->length_count));
    }
    if (takes(parser, "filled")) {
        return takes(parser, "[") ? parse_length(parser, &shape->filled) : fail_shape(parser);
    }
    if (takes(parser, "of")) {
        return (shape->element = take_until(parser, CLAUSES)) != NULL || fail_shape(parser);
    }
    if (takes(parser, "when")) {
        return parse_condition(parser);
    }
    return takes_word(parser) || parse_link(parser);
}

/* Without its quotes, YAML reads "[n]" as a list. */
static const char *shape_text(Arena *arena, const Node *node) {
    if (node->kind == NODE_LIST && node->count == 1 && node->items[0]->kind == NODE_SCALAR) {
        return arena_printf(arena, "[%s]", node->items[0]->text.data);
    }
    return node->kind == NODE_SCALAR ? node->text.data : "?";
}

bool shape_parse(Arena *arena, const Node *node, const Siblings *siblings, Shape *shape,
                 GError **error) {
    Tokens tokens = tokenize(arena, bytes_of(shape_text(arena, node)));
    ShapeParser parser = {arena, siblings, tokens.items, tokens.items, shape, error};
    parser.end = tokens.count > 0 ? tokens.items + tokens.count : parser.end;
    *shape = (Shape){.node = node};
    bool ok = true;
    while (ok && parser.at < parser.end) {
        ok = parse_clause(&parser);
    }
    return ok;
}
