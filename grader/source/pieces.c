/* Braces say where a piece ends as long as they pair up. Where they do not, the layout is trusted
 * instead: a heading starts a new piece however many braces are open, and so does anything at the
 * margin after a body that is indented. Damage therefore stays inside one piece. */
#include "source/pieces.h"

enum { MAX_LINES = 16 }; /* of a damaged heading */

typedef struct {
    Grammar *grammar;
    const char *const *expected;
    const Token *searched; /* there is no spare } before this */
} PieceReader;

typedef struct {
    size_t margin;    /* the column at which the piece's first line starts */
    bool is_indented; /* its later lines start further right */
} Indentation;

static Indentation indentation_of(const Grammar *grammar, const Token *first, const Token *open) {
    const Token *start = first;
    while (!grammar_starts_line(grammar, start) && first - start < 100) {
        start--;
    }
    const Token *close = grammar_partner(grammar, open);
    const Token *next = open + 1;
    while (next < grammar->end && next != close &&
           (!grammar_starts_line(grammar, next) || next->kind == TOKEN_DIRECTIVE)) {
        next++;
    }
    return (Indentation){start->column, next == close || next->column > start->column};
}

/* A heading with a return type, which no statement looks like. */
static bool is_heading(Grammar *grammar, const Token *token) {
    return token < grammar->end && !token_is(token + 1, "(") &&
           (grammar_starts_line(grammar, token) || token_in(token - 1, "; }")) &&
           grammar_heading(grammar, token) != NULL;
}

/* A line that starts as a heading or a type's definition does, whatever follows. */
static bool is_like_heading(Grammar *grammar, const Token *first) {
    const Token *token = first;
    while (token->line == first->line && (token->kind == TOKEN_WORD || token_is(token, "*"))) {
        token++;
    }
    bool has_list = token - first > 1 && token_is(token, "(") && grammar_is_name(token - 1);
    bool is_type = token_in(first, "struct enum union") && token_is(token, "{");
    return token_is(first, "typedef") || is_type ||
           (has_list && grammar_is_type(grammar, first) &&
            !token_is(grammar_line_end(grammar, first), ";"));
}

static bool starts_piece(Grammar *grammar, const Token *token, Indentation indentation) {
    if (token == grammar->end || is_heading(grammar, token)) {
        return true;
    }
    if (!grammar_starts_line(grammar, token) || token->kind == TOKEN_DIRECTIVE) {
        return false;
    }
    if (token->column > indentation.margin) {
        return token_is(grammar_line_end(grammar, token), ")") && is_like_heading(grammar, token);
    }
    bool is_inner = token_in(token, "{ }") || grammar_is_statement(token) ||
                    (token_is(token + 1, ":") && grammar_starts_line(grammar, token + 2));
    return indentation.is_indented ? !is_inner : is_like_heading(grammar, token);
}

/* A } that is set apart from a body which has plainly ended is not that body's. */
static bool stands_apart(const Grammar *grammar, const Token *brace, Indentation indentation) {
    const Token *before = brace - 1;
    return indentation.is_indented && token_is(before, "}") && brace->line > before->line &&
           before->column <= indentation.margin &&
           (brace->line > before->line + 1 || !grammar_starts_line(grammar, brace + 1));
}

/* The last } after `from` that closes nothing, before the next piece. NULL if there is none. */
static const Token *spare_brace(PieceReader *reader, const Token *from, Indentation indentation) {
    const Token *spare = NULL;
    const Token *token = from + 1;
    for (; !starts_piece(reader->grammar, token, indentation); token++) {
        if (token_is(token, "{") && grammar_partner(reader->grammar, token) != NULL) {
            token = grammar_partner(reader->grammar, token);
        } else if (token_is(token, "}")) {
            if (token == from + 1 && stands_apart(reader->grammar, token, indentation)) {
                break;
            }
            spare = token;
        }
    }
    reader->searched = token;
    return spare;
}

/* For a brace that nothing closes: the last } at the margin, or else all up to the next piece. */
static const Token *end_by_layout(Grammar *grammar, const Token *open, Indentation indentation) {
    const Token *last = open;
    const Token *brace = NULL;
    for (const Token *token = open + 1; !starts_piece(grammar, token, indentation); token++) {
        last = token->kind != TOKEN_DIRECTIVE ? token : last;
        if (token_is(token, "}") && token->column <= indentation.margin) {
            brace = token;
        }
    }
    return brace != NULL && !indentation.is_indented ? brace : last;
}

/* A brace that is missing from one function can pair up with one too many in a later one. */
static bool holds_heading(Grammar *grammar, const Token *open, Indentation indentation) {
    const Token *close = grammar_partner(grammar, open);
    for (const Token *token = open; indentation.is_indented && token < close; token++) {
        if (token->column <= indentation.margin && is_heading(grammar, token)) {
            return true;
        }
    }
    return false;
}

static void read_body(PieceReader *reader, Piece *piece) {
    Grammar *grammar = reader->grammar;
    Indentation indentation = indentation_of(grammar, piece->first, piece->open);
    const Token *close = grammar_partner(grammar, piece->open);
    const Token *last = close == NULL || holds_heading(grammar, piece->open, indentation)
                            ? end_by_layout(grammar, piece->open, indentation)
                            : spare_brace(reader, close, indentation);
    piece->flaw = last != NULL ? FLAW_BRACES : piece->flaw;
    piece->last = last != NULL ? last : close;
}

static bool is_expected(const PieceReader *reader, const Token *token) {
    for (const char *const *name = reader->expected; name != NULL && *name != NULL; name++) {
        if (token_is(token, *name)) {
            return true;
        }
    }
    return false;
}

/* The name is normally the one before the parameters. A slip can take that ( away or put another
 * word before it, so a name that is known to be a function's is preferred. */
static const Token *find_name(PieceReader *reader, const Token *first, const Token *end) {
    const Token *known = NULL;
    size_t names = 0;
    for (const Token *token = first; token < end; token++) {
        if (!grammar_is_name(token)) {
            continue;
        }
        if (is_expected(reader, token)) {
            return token;
        }
        bool has_list = token_is(token + 1, "(") && !token_is(token + 2, "*");
        if (has_list && names == 0) {
            return token;
        }
        known = known == NULL && grammar_is_called(reader->grammar, token) ? token : known;
        if (has_list) {
            return known != NULL && !grammar_is_called(reader->grammar, token) ? known : token;
        }
        names++;
    }
    return known;
}

/* The { that belongs to the line that starts at `first`, or to its continuation. */
static const Token *attached_brace(Grammar *grammar, const Token *first) {
    const Token *token = first;
    for (; token < grammar->end && !token_is(token, "{"); token++) {
        bool is_new_line = token > first && grammar_starts_line(grammar, token);
        if (token > first && is_heading(grammar, token) &&
            (is_new_line || grammar_is_type(grammar, first))) {
            return NULL;
        }
        if (is_new_line && (!token_in(token - 1, ", (") || token->line > first->line + MAX_LINES)) {
            return NULL;
        }
    }
    bool is_own_line = token > first && grammar_starts_line(grammar, token);
    return token == grammar->end || (is_own_line && grammar_partner(grammar, token) == NULL &&
                                     !grammar_is_type(grammar, first))
               ? NULL
               : token;
}

static bool holds(const Token *first, const Token *last, const char *list) {
    for (const Token *token = first; token <= last; token++) {
        if (token_in(token, list)) {
            return true;
        }
    }
    return false;
}

/* Finds the end of something misshapen that has a block, of which a brace may be missing. */
static bool read_block(PieceReader *reader, Piece *piece, const Token *line_end) {
    piece->open = attached_brace(reader->grammar, piece->first);
    if (piece->open == piece->first && piece->open == line_end &&
        grammar_partner(reader->grammar, piece->open) == NULL) {
        return false;
    }
    if (piece->open != NULL) {
        read_body(reader, piece);
        return true;
    }
    Indentation indentation = indentation_of(reader->grammar, piece->first, line_end);
    bool may_have_block =
        indentation.is_indented ||
        (line_end + 1 >= reader->searched && holds(piece->first, line_end, "( )")) ||
        is_like_heading(reader->grammar, piece->first);
    piece->last = may_have_block ? spare_brace(reader, line_end, indentation) : NULL;
    piece->flaw = FLAW_BRACES;
    return piece->last != NULL;
}

/* Statements that have fallen out of a function may mention another, but are not its heading. */
static bool may_be_heading(Grammar *grammar, const Piece *piece, const Token *line_end) {
    const Token *first = piece->first;
    if ((grammar_is_statement(first) && token_is(first + 1, "(")) ||
        (piece->open == NULL && token_is(line_end, ";") && !grammar_is_type(grammar, first))) {
        return false;
    }
    for (const Token *token = first; token <= line_end; token++) {
        if (grammar_is_type(grammar, token)) {
            return true;
        }
    }
    return false;
}

/* Decides what a misshapen block was meant to be. */
static Piece name_block(PieceReader *reader, Piece piece, const Token *line_end) {
    Grammar *grammar = reader->grammar;
    const Token *tail = grammar_line_end(grammar, piece.last);
    bool starts_type = token_in(piece.first, "typedef struct enum union");
    const Token *name = find_name(reader, piece.first, MAX(line_end, piece.open) + 1);
    bool has_list = holds(piece.first, piece.open > piece.first ? piece.open : line_end, "( )");
    if ((has_list || name != NULL) && may_be_heading(grammar, &piece, line_end) &&
        !(starts_type && token_is(tail, ";"))) {
        piece.kind = PIECE_FUNCTION;
        piece.name = name != piece.first || is_expected(reader, name) ? name : NULL;
        return piece;
    }
    bool has_type = starts_type || grammar_is_type(grammar, piece.first) ||
                    holds(piece.first, line_end, "struct enum union");
    return (Piece){has_type ? PIECE_DECLARATION : PIECE_STRAY, piece.flaw, piece.first,
                   .last = tail};
}

/* `int f(void); {` is no declaration, but a heading with a semicolon too many. */
static bool ends_declaration(const Grammar *grammar, const Token *first, const Token *last) {
    const Token *next = last + 1;
    if (!token_is(last, ";")) {
        return false;
    }
    if (token_is(next, "{") && last > first && token_is(last - 1, ")")) {
        return grammar_partner(grammar, next) == NULL;
    }
    return grammar_starts_line(grammar, next) || !token_is(next, "(");
}

static Piece read_piece(PieceReader *reader, const Token *first) {
    Grammar *grammar = reader->grammar;
    if (first->kind == TOKEN_DIRECTIVE) {
        return (Piece){PIECE_DIRECTIVE, FLAW_NONE, first, .last = first};
    }
    Piece piece = {PIECE_FUNCTION, FLAW_NONE, first, .open = grammar_heading(grammar, first)};
    if (piece.open != NULL) {
        piece.name = find_name(reader, first, piece.open);
        read_body(reader, &piece);
        return piece;
    }
    const Token *last = grammar_declaration(grammar, first);
    if (last != NULL && ends_declaration(grammar, first, last)) {
        return (Piece){PIECE_DECLARATION, FLAW_NONE, first, .last = last};
    }
    bool has_type = grammar_is_type(grammar, first);
    bool lacks_semicolon = last != NULL && last > first && has_type &&
                           (last->kind != TOKEN_PUNCTUATOR || token_in(last, ") ] }"));
    const Token *line_end = grammar_line_end(grammar, first);
    piece.flaw = FLAW_FORM;
    if (!(lacks_semicolon && holds(first, last, "{")) && read_block(reader, &piece, line_end)) {
        return name_block(reader, piece, line_end);
    }
    if (lacks_semicolon) {
        return (Piece){PIECE_DECLARATION, FLAW_SEMICOLON, first, .last = last};
    }
    return (Piece){has_type && line_end > first ? PIECE_DECLARATION : PIECE_STRAY, FLAW_FORM, first,
                   .last = line_end};
}

Pieces pieces_read(Arena *arena, Bytes source, const char *const *expected) {
    Pieces pieces = {.grammar = grammar_read(arena, source)};
    PieceReader reader = {pieces.grammar, expected, pieces.grammar->first};
    for (const Token *token = pieces.grammar->first; token < pieces.grammar->end;) {
        Piece piece = read_piece(&reader, token);
        *ARENA_PUSH(arena, pieces.items, pieces.count) = piece;
        token = piece.last + 1;
    }
    return pieces;
}
