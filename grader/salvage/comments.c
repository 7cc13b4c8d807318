#include "salvage/comments.h"

#include "salvage/names.h"

enum { MOST_OPEN_COMMENTS = 20 };

typedef struct {
    const char *start, *end;
    Bytes hidden; /* from the end of its first line to where it is next opened */
    bool is_endless;
} OpenComment;

static const char *find(const char *at, const char *end, const char *text) {
    const char *found = at < end ? memmem(at, (size_t)(end - at), text, strlen(text)) : NULL;
    return found != NULL ? found : end;
}

/* Reads the comment at `start`. Its `hidden` is empty if it is an ordinary one. */
static OpenComment read_comment(const char *start, const char *end) {
    const char *close = find(start + 2, end, "*/");
    const char *line_end = find(start, close, "\n");
    const char *inner = find(line_end, close, "/*");
    bool is_open = close == end || inner < close;
    return (OpenComment){start, close == end ? end : close + 2,
                         (Bytes){line_end, is_open ? (size_t)(inner - line_end) : 0}, close == end};
}

bool comments_may_be_open(Bytes source) {
    const char *end = source.data + source.size;
    for (const char *at = source.data; (at = find(at, end, "/*")) < end;) {
        OpenComment comment = read_comment(at, end);
        if (comment.hidden.size > 0 || comment.is_endless) {
            return true;
        }
        at = comment.end;
    }
    return false;
}

/* The first open comment from `from` on. Comments lie in the gaps between tokens. */
static bool find_open(Salvage *salvage, const SalvagedFile *file, const char *from,
                      OpenComment *comment) {
    const char *end = file->text + file->source.content.size;
    Tokens tokens = tokenize_all(salvage->arena, (Bytes){from, (size_t)(end - from)});
    for (size_t i = 0; i <= tokens.count; i++) {
        const char *gap_end = i < tokens.count ? tokens.items[i].text.data : end;
        for (const char *at = from; (at = find(at, gap_end, "/")) < gap_end; at = comment->end) {
            *comment = at[1] == '*' ? read_comment(at, end)
                                    : (OpenComment){.end = find(at, gap_end, "\n")};
            if (comment->hidden.size > 0 || comment->is_endless) {
                /* A later end with no start shows that the comment was meant to reach that far. */
                for (size_t t = i; t < tokens.count; t++) {
                    comment->hidden.size *= !g_str_has_prefix(tokens.items[t].text.data, "*/");
                }
                return true;
            }
        }
        from = i < tokens.count ? gap_end + tokens.items[i].text.size : end;
    }
    return false;
}

/* Whether a piece that is not hidden defines the name, and whether one mentions it. */
static void look_for(const Salvage *salvage, Declared hidden, bool *is_defined, bool *is_used) {
    EACH_FILE(salvage, file) {
        EACH_PIECE(file, item) {
            *is_defined |=
                hidden.kind == DECLARES_FUNCTION
                    ? g_strcmp0(item->name, hidden.name) == 0
                    : hidden.kind != DECLARES_PROTOTYPE && names_declares(item->piece, hidden.name);
            *is_used |=
                item->piece->kind != PIECE_DIRECTIVE && names_mentions(item->piece, hidden.name);
        }
    }
}

/* An old version of something that the file also has in the open was hidden on purpose. */
static bool hides_what_is_needed(Salvage *salvage, Bytes hidden, bool has_built) {
    Pieces pieces = pieces_read(salvage->arena, hidden, salvage->graded);
    bool is_needed = false;
    for (const Piece *piece = pieces.items; piece < pieces.items + pieces.count; piece++) {
        Declareds names = names_declared(salvage->arena, piece);
        bool is_type = token_in(piece->first, "struct typedef") && piece->flaw == FLAW_NONE;
        is_needed |= !has_built && (is_type || token_directs(piece->first, "include"));
        /* Indented declarations are what is left of the function in which the comment starts. */
        bool counts = piece->kind == PIECE_FUNCTION
                          ? grammar_heading(pieces.grammar, piece->first) != NULL
                          : piece->flaw == FLAW_NONE && piece->first->column == 1;
        for (size_t i = 0; counts && i < names.count; i++) {
            bool is_defined = false;
            bool is_used = false;
            look_for(salvage, names.items[i], &is_defined, &is_used);
            if (is_defined) {
                return false;
            }
            is_needed |=
                (!has_built && is_used) || (names.items[i].kind == DECLARES_FUNCTION &&
                                            g_strv_contains(salvage->graded, names.items[i].name));
        }
    }
    return is_needed;
}

static size_t line_at(const SalvagedFile *file, const char *place) {
    size_t line = 1;
    for (const char *at = file->text; at < place; at++) {
        line += *at == '\n' ? 1 : 0;
    }
    return line;
}

static bool end_comment(Salvage *salvage, SalvagedFile *file, const OpenComment *comment,
                        bool has_built, bool may_change) {
    bool is_needed = hides_what_is_needed(salvage, comment->hidden, has_built);
    Blemish blemish = {(size_t)(comment->start - file->text), line_at(file, comment->start),
                       "the comment that starts here has no */ of its own", true,
                       may_change && (is_needed || comment->is_endless)};
    *ARENA_PUSH(salvage->arena, file->blemishes, file->blemish_count) = blemish;
    if (is_needed || blemish.is_blanked) {
        const char *result = !is_needed   ? "It was ended at the end of the file."
                             : may_change ? "It hid the code below it, and was ended on its line."
                                          : "It hides the code below it.";
        salvage_say(salvage, file, blemish.line,
                    arena_printf(salvage->arena, "%s. %s", blemish.text, result));
    }
    const char *end = is_needed ? comment->hidden.data : comment->end;
    for (char *at = file->text + blemish.offset; blemish.is_blanked && at < end; at++) {
        *at = *at == '\n' ? '\n' : ' ';
    }
    return blemish.is_blanked;
}

bool comments_end(Salvage *salvage, SalvagedFile *file, bool has_built, bool may_change) {
    bool has_changed = false;
    OpenComment comment = {.end = file->text};
    for (int i = 0; i < MOST_OPEN_COMMENTS && find_open(salvage, file, comment.end, &comment);
         i++) {
        if (end_comment(salvage, file, &comment, has_built, may_change)) {
            has_changed = true;
            comment.end = comment.start;
            salvage_split(salvage, file);
        }
    }
    return has_changed;
}
