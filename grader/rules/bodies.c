#include "rules/bodies.h"

#include "source/tokens.h"

/* So many empty tokens lie on either side, so that a token's neighbours can always be read. */
enum { TOKEN_MARGIN = 4 };

/* The tokens without the directives. Each has the line that the line markers give it. */
typedef struct {
    CodeUnits *units;
    const Token *first, *end;
    const char **files; /* of each token */
} Preprocessed;

static gboolean spell_character(const GMatchInfo *match, GString *out, void *data G_GNUC_UNUSED) {
    g_autofree char *digits = g_match_info_fetch(match, 1);
    g_string_append_unichar(out, (gunichar)g_ascii_strtoull(digits, NULL, 16));
    return FALSE;
}

/* gcc spells a name's other letters as \U000000e9 here, but in UTF-8 in the assembly. */
static Bytes in_utf8(Arena *arena, Bytes source) {
    g_autoptr(GRegex) name = g_regex_new("\\\\U(000(?!000[0-7])[0-9a-f]{5})", G_REGEX_RAW, 0, NULL);
    char *text = g_regex_replace_eval(name, source.data, (gssize)source.size, 0, 0, spell_character,
                                      NULL, NULL);
    return text != NULL ? bytes_of(arena_own(arena, text, g_free)) : source;
}

/* <% and %> are other spellings of the braces. */
static Bytes plain_spelling(const Token *token) {
    const char *text = token->text.data;
    return token_is(token, "<") && text[1] == '%'   ? bytes_of("{")
           : token_is(token, "%") && text[1] == '>' ? bytes_of("}")
                                                    : token->text;
}

static Preprocessed read_tokens(CodeUnits *units, Bytes source) {
    Tokens all = tokenize(units->arena, in_utf8(units->arena, source));
    Token *first =
        ARENA_NEW(units->arena, Token, all.count + TOKEN_MARGIN + TOKEN_MARGIN) + TOKEN_MARGIN;
    const char **files = ARENA_NEW(units->arena, const char *, all.count);
    CodePlace marked = {0};
    size_t marker_line = 0;
    size_t count = 0;
    for (const Token *token = all.items; token < all.items + all.count; token++) {
        if (token->kind != TOKEN_DIRECTIVE) {
            files[count] = marked.file;
            first[count++] = (Token){token->kind, plain_spelling(token),
                                     marked.line + token->line - marker_line - 1, 0};
            token += first[count - 1].text.data != token->text.data ? 1 : 0;
        } else if (!token_directs(token, "pragma ident")) {
            marked = (CodePlace){unit_file_name(units->arena, token->text),
                                 g_ascii_strtoull(token->text.data + 1, NULL, 10)};
            marker_line = token->line;
        }
    }
    return (Preprocessed){units, first, first + count, files};
}

static int depth_step(const Token *token) {
    return token->kind != TOKEN_PUNCTUATOR
               ? 0
               : (int)token_in(token, "{ ( [") - (int)token_in(token, "} ) ]");
}

/* The token after the bracket that closes this one. */
static const Token *after_brackets(const Preprocessed *text, const Token *token) {
    int depth = 0;
    do {
        depth += depth_step(token++);
    } while (depth > 0 && token < text->end);
    return token;
}

/* Whether this `while` has a condition that is plainly false, as macros have it. */
static bool never_repeats(const Preprocessed *text, const Token *keyword) {
    const Token *end = after_brackets(text, keyword + 1);
    const Token *token = keyword + 1;
    while (token < end && token_in(token, "( ) , void _Bool bool int 0 0U 0u false")) {
        token++;
    }
    return token == end;
}

/* A jump back to a label after which the function simply returns is a way out, and no loop. */
static bool jumps_back(const Token *open, const Token *keyword) {
    const Token *label = open + 1;
    while (label < keyword &&
           !(bytes_equal(label->text, keyword[1].text) && token_is(label + 1, ":") &&
             token_in(label - 1, "; { } : ) else do"))) {
        label++;
    }
    const Token *next = label;
    while (next < keyword &&
           !token_in(next, "return goto if else switch for while do break continue }")) {
        next++;
    }
    return token_is(keyword + 1, "*") || (label < keyword && !token_is(next, "return"));
}

static void add_loops(const Preprocessed *text, CodeUnit *unit, const Token *open,
                      const Token *end) {
    for (const Token *token = open; token < end; token++) {
        bool is_goto = token_is(token, "goto") && jumps_back(open, token);
        if (is_goto || token_is(token, "for") ||
            (token_is(token, "while") && !never_repeats(text, token))) {
            CodePlace place = {text->files[token - text->first], token->line};
            unit_add_use(text->units->arena, unit,
                         (CodeUse){is_goto ? USE_GOTO : USE_LOOP, "", .place = place});
        }
    }
}

/* The compiler calls these by itself, to copy a struct or fill an array. */
static void drop_compilers_calls(CodeUnit *unit, const Token *open, const Token *end) {
    static const char *const SPELLINGS[][2] = {{"memcpy", "memcpy __builtin_memcpy"},
                                               {"memset", "memset __builtin_memset"},
                                               {"memmove", "memmove __builtin_memmove"}};
    for (size_t i = 0; i < G_N_ELEMENTS(SPELLINGS); i++) {
        const Token *token = open;
        while (token < end && !token_in(token, SPELLINGS[i][1])) {
            token++;
        }
        for (CodeUse *use = unit->uses; token == end && use < unit->uses + unit->use_count; use++) {
            use->symbol = strcmp(use->symbol, SPELLINGS[i][0]) == 0 ? "" : use->symbol;
        }
    }
}

static CodeUnit *function_named(const Preprocessed *text, const Token *token) {
    if (token->kind != TOKEN_WORD || !token_in(token + 1, "( )") ||
        token_in(token - 1, "struct union enum")) {
        return NULL;
    }
    g_autofree char *name = g_strndup(token->text.data, token->text.size);
    CodeUnit *unit = g_hash_table_lookup(text->units->by_symbol, name);
    return unit != NULL && unit->kind == UNIT_FUNCTION ? unit : NULL;
}

/* The assembly has told which functions there are, so a body belongs to the first of those that its
 * heading names. In the old style, declarations of the parameters come between the two. */
static void read_functions(const Preprocessed *text, const Files *provided) {
    CodeUnit *named = NULL;
    CodeUnit *latest = NULL;
    for (const Token *token = text->first; token < text->end; token++) {
        named = named != NULL ? named : function_named(text, token);
        latest = named != NULL ? named : latest;
        if (token_is(token, "{")) {
            CodeUnit *unit = token_is(token - 1, ";")     ? latest
                             : token_in(token - 1, ") ]") ? named
                                                          : NULL;
            const Token *end = after_brackets(text, token);
            const char *file = text->files[token - text->first];
            if (unit != NULL) {
                unit->is_foreign = file != NULL &&
                                   (g_path_is_absolute(file) || files_find(provided, file) != NULL);
                drop_compilers_calls(unit, token, end);
                add_loops(text, unit, token, end);
            }
            token = end - 1;
        }
        named = token_in(token, "; }") ? NULL : named;
    }
}

/* Whether this is the name in `const TYPE *name`. */
static bool points_to_const(const Token *name) {
    bool is_const = false;
    for (const Token *token = name - 2; token->kind == TOKEN_WORD && token->text.size > 0;
         token--) {
        is_const |= token_is(token, "const");
    }
    return is_const && token_is(name - 1, "*");
}

/* Students mean `const char *names[] = {...}` as a constant, though C would let them change it. It
 * counts as one if its file never does. */
static bool is_meant_as_constant(const Preprocessed *text, const char *name) {
    bool is_declared = false;
    for (const Token *token = text->first; token < text->end; token++) {
        if (!token_is(token, name) || token_in(token - 1, ". ->")) {
            continue;
        }
        const Token *next = token + 1;
        while (token_is(next, "[")) {
            next = after_brackets(text, next);
        }
        if (points_to_const(token)) {
            is_declared |= token_is(next, "=");
        } else if (token_in(next, "= += -= ++ --") || token_in(token - 1, "++ -- &")) {
            return false;
        }
    }
    return is_declared;
}

void bodies_read(CodeUnits *units, Bytes source, const Files *provided) {
    Preprocessed text = read_tokens(units, source);
    read_functions(&text, provided);
    for (size_t i = 0; i < units->count; i++) {
        CodeUnit *unit = units->items[i];
        if (unit->kind == UNIT_VARIABLE && unit->use_count > 0 &&
            is_meant_as_constant(&text, unit->name)) {
            unit->kind = UNIT_CONSTANT;
        }
    }
}
