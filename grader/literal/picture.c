/* A picture has a row on each line, or rows separated by '/'. Its squares are separated by bars or
 * by spaces, or else are single characters; choose_split() decides which from the whole picture. */
#include "literal/picture.h"

#include "base/text.h"
#include "value/shape.h"

static const char SPACE[] = " \t";

typedef struct {
    Bytes *squares;
    size_t count;
} PictureRow;

typedef enum { SPLIT_CHARACTERS, SPLIT_WORDS, SPLIT_BARS } Split;

static bool is_made_of(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

/* The lines that hold squares, without the space around them. */
static GPtrArray *split_lines(Arena *arena, const GridStyle *style, Bytes picture) {
    char *text = g_strstrip((char *)arena_bytes(arena, picture).data);
    bool has_lines = strchr(text, '\n') != NULL;
    char **lines =
        arena_own(arena, g_strsplit(text, has_lines ? "\n" : "/", -1), (GDestroyNotify)g_strfreev);
    GPtrArray *kept = g_ptr_array_new();
    for (; *lines != NULL; lines++) {
        const char *line = g_strstrip(*lines);
        if (!style->ruled || !is_made_of(line, "-+") || strstr(line, "-+-") == NULL) {
            g_ptr_array_add(kept, *lines);
        }
    }
    return kept;
}

static Split choose_split(const GridStyle *style, const Type *square, const GPtrArray *lines) {
    bool is_a_column = square->kind != TYPE_CHAR;
    bool widths_differ = false;
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        if (style->ruled && strchr(line, '|') != NULL) {
            return SPLIT_BARS;
        }
        if (strpbrk(line, SPACE) != NULL) {
            return SPLIT_WORDS;
        }
        is_a_column &= g_regex_match_simple("^-?\\d+$", line, G_REGEX_RAW, 0);
        widths_differ |= strlen(line) != strlen(lines->pdata[0]);
    }
    return square->kind == TYPE_FLOAT || (is_a_column && widths_differ) ? SPLIT_WORDS
                                                                        : SPLIT_CHARACTERS;
}

static PictureRow split_row(Arena *arena, const char *line, Split split) {
    PictureRow row = {0};
    for (const char *at = line; *at != '\0'; at += strspn(at, SPACE)) {
        size_t size =
            split == SPLIT_CHARACTERS ? 1 : strcspn(at, split == SPLIT_BARS ? "|" : SPACE);
        char *square = g_strchomp((char *)arena_bytes(arena, (Bytes){at, size}).data);
        *ARENA_PUSH(arena, row.squares, row.count) = bytes_of(*square != '\0' ? square : " ");
        at += size;
        if (split == SPLIT_BARS && *at == '|' && *++at == '\0') {
            *ARENA_PUSH(arena, row.squares, row.count) = bytes_of(" ");
        }
    }
    return row;
}

static Node *new_list(Arena *arena, const Node *place, size_t count) {
    Node *list = ARENA_NEW(arena, Node, 1);
    *list = (Node){NODE_LIST, place->file, place->line, place->column, .count = count};
    list->items = ARENA_NEW(arena, const Node *, count);
    return list;
}

static const Node *arrange(Arena *arena, const GridStyle *style, const PictureRow *rows,
                           PicturePlace size, const Node *place) {
    GridIndex lengths = grid_lengths(style, size);
    Node *grid = new_list(arena, place, lengths.outer);
    for (size_t i = 0; i < lengths.outer; i++) {
        grid->items[i] = new_list(arena, place, lengths.inner);
    }
    for (size_t row = 0; row < size.row; row++) {
        for (size_t column = 0; column < size.column; column++) {
            Node *square = ARENA_NEW(arena, Node, 1);
            *square = *place;
            square->text = rows[row].squares[column];
            if (bytes_equal(square->text, (Bytes){&style->blank, 1})) {
                square->text = bytes_of(" ");
            }
            GridIndex index = grid_index(style, size, (PicturePlace){row, column});
            grid->items[index.outer]->items[index.inner] = square;
        }
    }
    return grid;
}

const Node *picture_read(Arena *arena, const GridStyle *style, const Type *square, const Node *node,
                         GError **error) {
    g_autoptr(GPtrArray) lines = split_lines(arena, style, node->text);
    Split split = choose_split(style, square, lines);
    PictureRow *rows = ARENA_NEW(arena, PictureRow, lines->len + 1);
    for (guint i = 0; i < lines->len; i++) {
        rows[i] = split_row(arena, lines->pdata[i], split);
        if (rows[i].count != rows[0].count) {
            node_fail(node, error,
                      "row %u of this picture has %zu square%s, but row 1 has %zu. (A square that "
                      "holds a space is drawn as the grid's 'blank'.)",
                      i + 1, rows[i].count, text_plural(rows[i].count), rows[0].count);
            return NULL;
        }
    }
    return arrange(arena, style, rows, (PicturePlace){lines->len, rows[0].count}, node);
}
