/* A file does not say which separator it uses, so it is parsed with each one that occurs in it. The
 * parse with the best-rated header wins, and of equals the one with the widest header. */
#include "gradebook/sheet.h"

#include "base/error.h"
#include "base/text.h"

#include <csv.h>

enum { HEADER_WITHIN = 20, CELL_LIMIT = 2000000 };

/* The text, parsed with one of the separators. */
typedef struct {
    Arena *arena;
    char separator;
    Row *rows, row;
    size_t row_count, cell_count;
    size_t line;
    size_t broken_line; /* where a row with a stray quote starts, or 0 */
    size_t header;
    int rating;
} SheetReader;

static bool is_blank(const char *cell) {
    return cell[strspn(cell, " \t")] == '\0';
}

static void take_cell(void *text, size_t size, void *context) {
    SheetReader *reader = context;
    if (++reader->cell_count <= CELL_LIMIT) {
        *ARENA_PUSH(reader->arena, reader->row.cells, reader->row.count) =
            arena_bytes(reader->arena, (Bytes){text, size}).data;
    }
}

static size_t filled_width(const Row *row) {
    size_t width = row->count;
    while (width > 0 && is_blank(row->cells[width - 1])) {
        width--;
    }
    return width;
}

static void take_row(int ending G_GNUC_UNUSED, void *context) {
    SheetReader *reader = context;
    if (filled_width(&reader->row) > 0) {
        *ARENA_PUSH(reader->arena, reader->rows, reader->row_count) = reader->row;
    }
    reader->row = (Row){.line = reader->line + 1};
}

static int is_padding(unsigned char c) {
    return c == ' ';
}

static int is_never_padding(unsigned char c G_GNUC_UNUSED) {
    return 0;
}

/* libcsv is fed one line at a time, so that the line on which each row starts is known. */
static void read_rows(SheetReader *reader, const char *text, bool trims) {
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)reader->separator);
    csv_set_space_func(&parser, trims ? is_padding : is_never_padding);
    bool is_valid = true;
    for (reader->line = reader->row.line = 1; is_valid && *text != '\0'; reader->line++) {
        size_t size = strcspn(text, "\r\n");
        size += g_str_has_prefix(text + size, "\r\n") ? 2 : text[size] != '\0' ? 1 : 0;
        is_valid = csv_parse(&parser, text, size, take_cell, take_row, reader) == size;
        text += size;
    }
    if (!is_valid || csv_fini(&parser, take_cell, take_row, reader) != 0) {
        reader->broken_line = reader->row.line;
    }
    csv_free(&parser);
}

static SheetReader read_with(Arena *arena, const char *text, char separator, bool trims,
                             int (*rate)(const Row *row)) {
    SheetReader reader = {.arena = arena, .separator = separator};
    read_rows(&reader, text, trims);
    for (size_t i = 0; i < MIN(reader.row_count, (size_t)HEADER_WITHIN); i++) {
        int rating = rate(&reader.rows[i]);
        if (rating > reader.rating) {
            reader.rating = rating;
            reader.header = i;
        }
    }
    return reader;
}

static size_t header_width(const SheetReader *reader) {
    return reader->row_count > 0 ? filled_width(&reader->rows[reader->header]) : 0;
}

static bool is_better(const SheetReader *a, const SheetReader *b) {
    if (a->rating != b->rating) {
        return a->rating > b->rating;
    }
    return header_width(a) > header_width(b);
}

/* Spaces around a cell are kept, because a gradebook's cells are written back unchanged. They are
 * trimmed only if the text does not parse otherwise, as when a space comes before an opening
 * quote. */
static SheetReader read_best(Arena *arena, const char *text, int (*rate)(const Row *row)) {
    SheetReader best = {0};
    for (const char *separator = ",;\t"; *separator != '\0'; separator++) {
        if (best.arena != NULL && strchr(text, *separator) == NULL) {
            continue;
        }
        SheetReader reader = read_with(arena, text, *separator, false, rate);
        if (reader.broken_line != 0) {
            reader = read_with(arena, text, *separator, true, rate);
        }
        best = best.arena == NULL || is_better(&reader, &best) ? reader : best;
    }
    return best;
}

static const char *decode(Arena *arena, const char *path, Bytes content, GError **error) {
    content = text_from_saved(arena, content);
    const char *end = NULL;
    if (!g_utf8_validate_len(content.data, content.size, &end)) {
        size_t line = 1;
        for (const char *at = content.data; at < end; at++) {
            line += *at == '\n' ? 1 : 0;
        }
        (void)fail_usage(error, "%s:%zu: this is not UTF-8 text; save it as \"CSV UTF-8\"", path,
                         line);
        return NULL;
    }
    return content.data;
}

/* Empties the lines that fence a table pasted from Markdown. The others keep their numbers. */
static const char *without_fences(Arena *arena, const char *text, size_t *count) {
    g_autoptr(GRegex) fence = g_regex_new("(*ANYCRLF)^ *(?:```+|~~~+) *[a-zA-Z]*[ ,;\\t]*$",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(fence, text, 0);
    *count = MAX(g_strv_length(parts), 1) - 1;
    return *count > 0 ? arena_own(arena, g_strjoinv("", parts), g_free) : text;
}

static bool add_row(Arena *arena, Sheet *sheet, Row row, GError **error) {
    size_t width = sheet->header.count;
    if (filled_width(&row) > width) {
        return fail_usage(error,
                          "%s:%zu: this row has %zu cells, but the header on line %zu has %zu; a "
                          "cell that holds '%c' needs quotes",
                          sheet->path, row.line, filled_width(&row), sheet->header.line, width,
                          sheet->separator);
    }
    bool repeats_header = row.count >= width;
    for (size_t i = 0; i < width && repeats_header; i++) {
        repeats_header = strcmp(row.cells[i], sheet->header.cells[i]) == 0;
    }
    while (row.count < width) {
        *ARENA_PUSH(arena, row.cells, row.count) = "";
    }
    row.count = width;
    if (!repeats_header) {
        *ARENA_PUSH(arena, sheet->rows, sheet->row_count) = row;
    }
    return true;
}

bool sheet_parse(Arena *arena, const char *path, Bytes content, int (*rate)(const Row *row),
                 Sheet *sheet, GError **error) {
    const char *text = decode(arena, path, content, error);
    if (text == NULL) {
        return false;
    }
    size_t fence_count = 0;
    text = without_fences(arena, text, &fence_count);
    SheetReader reader = read_best(arena, text, rate);
    if (reader.broken_line != 0) {
        return fail_usage(error, "%s:%zu: a quote in this row is stray or never closed", path,
                          reader.broken_line);
    }
    if (reader.row_count == 0) {
        return fail_usage(error, "%s: the file is empty", path);
    }
    if (MAX(reader.cell_count, reader.row_count * header_width(&reader)) > CELL_LIMIT) {
        return fail_usage(error, "%s: more than the limit of 2,000,000 cells", path);
    }
    *sheet = (Sheet){path,        reader.separator, reader.rows[reader.header], NULL, 0,
                     fence_count, *text == '"'};
    sheet->header.count = header_width(&reader);
    for (size_t i = reader.header + 1; i < reader.row_count; i++) {
        if (!add_row(arena, sheet, reader.rows[i], error)) {
            return false;
        }
    }
    return true;
}

static const char *skip_punctuation(const char *text) {
    while (*text != '\0' && !g_unichar_isalnum(g_utf8_get_char(text))) {
        text = g_utf8_next_char(text);
    }
    return text;
}

bool heading_equal(const char *a, const char *b) {
    for (;; a = g_utf8_next_char(a), b = g_utf8_next_char(b)) {
        a = skip_punctuation(a);
        b = skip_punctuation(b);
        if (*a == '\0' ||
            g_unichar_tolower(g_utf8_get_char(a)) != g_unichar_tolower(g_utf8_get_char(b))) {
            return *a == *b && *a == '\0';
        }
    }
}

int row_find(const Row *row, const char *const *headings) {
    for (; *headings != NULL; headings++) {
        for (size_t i = 0; i < row->count; i++) {
            if (heading_equal(row->cells[i], *headings)) {
                return (int)i;
            }
        }
    }
    return NO_COLUMN;
}

bool cell_is_any(const char *cell, const char *const *words) {
    return row_find(&(Row){&cell, 1, 0}, words) != NO_COLUMN;
}

/* Whether a spreadsheet would run this text as a formula. A negative number is safe, and so is the
 * lone dash that stands for "no grade". */
static bool starts_formula(const char *text) {
    text += strspn(text, " \t\r\n\"");
    bool is_number = text[0] == '-' && text[1 + strspn(text + 1, "0123456789., %")] == '\0';
    return *text != '\0' && strchr("=+-@", *text) != NULL && !is_number;
}

/* A spreadsheet that expects another separator splits a cell even inside quotes. So a formula is
 * guarded against after every possible separator, and not only at the start of the cell. */
static GString *guarded(const char *cell) {
    GString *safe = g_string_new("");
    for (const char *at = cell; *at != '\0'; at++) {
        if ((at == cell || strchr(",;\t", at[-1]) != NULL) && starts_formula(at)) {
            g_string_append_c(safe, '\'');
        }
        g_string_append_c(safe, *at);
    }
    return safe;
}

const char *sheet_guard(Arena *arena, const char *text) {
    return arena_take(arena, guarded(text)).data;
}

static void append_cell(GString *out, const char *cell, char separator, bool is_quoted) {
    if (is_quoted || strchr(cell, separator) != NULL || strpbrk(cell, ";\t\"\r\n") != NULL) {
        size_t start = out->len;
        size_t size = csv_write(NULL, 0, cell, strlen(cell));
        csv_write(g_string_set_size(out, start + size)->str + start, size, cell, strlen(cell));
    } else {
        g_string_append(out, cell);
    }
    g_string_append_c(out, separator);
}

void sheet_append_cells(GString *out, const char *const *cells, size_t count, char separator) {
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) safe = guarded(cells[i] != NULL ? cells[i] : "");
        append_cell(out, safe->str, separator, false);
    }
}

void sheet_append_row(GString *out, const char *const *cells, size_t count, char separator) {
    sheet_append_cells(out, cells, count, separator);
    out->str[out->len - 1] = '\n';
}

void sheet_append_verbatim(GString *out, const Sheet *sheet, const char *const *cells,
                           size_t count) {
    for (size_t i = 0; i < count; i++) {
        append_cell(out, cells[i], sheet->separator, sheet->quotes_all);
    }
    out->str[out->len - 1] = '\n';
}
