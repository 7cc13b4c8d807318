/* Rewrites the fixed text of a print statement from the expected output. The values that it printed
 * are found by matching its format against what it printed. They are then looked for in the
 * expected output, and what lies between them there becomes the new text.
 *
 * So that this never spells out an answer, the new text has no more digits than the old, and a
 * format with no conversion must stay much like itself. */
#include "edit/format.h"
#include "edit/kinds.h"
#include "edit/site.h"

enum { LONGEST_PIECE = 100 };

static const char *unescaped(Arena *arena, Bytes piece) {
    g_autofree char *compressed = g_strcompress(arena_bytes(arena, piece).data);
    GString *text = g_string_new(compressed);
    g_string_replace(text, "%%", "%", 0);
    return arena_take(arena, text).data;
}

static const char *escaped(Arena *arena, const char *start, const char *end) {
    g_autofree char *plain = g_strndup(start, (size_t)(end - start));
    g_autofree char *spelt = g_strescape(plain, NULL);
    GString *text = g_string_new(spelt);
    g_string_replace(text, "%", "%%", 0);
    return arena_take(arena, text).data;
}

static size_t count_digits(Bytes text) {
    size_t count = 0;
    for (size_t i = 0; i < text.size; i++) {
        count += g_ascii_isdigit(text.data[i]);
    }
    return count;
}

/* What each conversion printed, without its padding. NULL if that cannot be told. */
static const char **find_values(Arena *arena, const FormatText *format, const char *printed) {
    const char **values = ARENA_NEW(arena, const char *, format->count);
    const char *first = unescaped(arena, format->pieces[0]);
    const char *at = g_str_has_prefix(printed, first) ? printed + strlen(first) : NULL;
    for (size_t i = 0; at != NULL && i < format->count; i++) {
        const char *next = unescaped(arena, format->pieces[i + 1]);
        at += strspn(at, " ");
        const char *end = *at == '\0'     ? NULL
                          : *next != '\0' ? strstr(at + 1, next)
                                          : at + strlen(at);
        values[i] = end != NULL ? arena_bytes(arena, (Bytes){at, (size_t)(end - at)}).data : NULL;
        at = end != NULL ? end + strlen(next) : NULL;
    }
    return at != NULL ? values : NULL;
}

/* Whether at least half of the longer one's letters are in the other, in the same order. */
static bool is_much_alike(const char *a, const char *b) {
    size_t common[LONGEST_PIECE + 1] = {0};
    size_t width = MIN(strlen(b), LONGEST_PIECE);
    for (const char *c = a; *c != '\0'; c++) {
        for (size_t j = 1, diagonal = 0; j <= width; j++) {
            size_t above = common[j];
            common[j] = g_ascii_tolower(*c) == g_ascii_tolower(b[j - 1])
                            ? diagonal + 1
                            : MAX(above, common[j - 1]);
            diagonal = above;
        }
    }
    return strpbrk(b, G_CSET_a_2_z G_CSET_A_2_Z) == NULL
               ? strpbrk(a, G_CSET_a_2_z G_CSET_A_2_Z) == NULL
               : 2 * common[width] >= MAX(strlen(a), strlen(b));
}

static void add_if_honest(const EditSite *site, const FormatText *format, const Splice *splices) {
    size_t old_digits = 0;
    size_t new_digits = 0;
    for (size_t i = 0; i <= format->count; i++) {
        old_digits += count_digits(splices[i].old);
        new_digits += count_digits(bytes_of(splices[i].text));
        if (strlen(splices[i].text) > LONGEST_PIECE) {
            return;
        }
    }
    if (new_digits <= old_digits &&
        (format->count > 0 ||
         is_much_alike(arena_bytes(site->arena, splices->old).data, splices->text))) {
        site_add(site, COST_OFTEN, splices, format->count + 1)->is_text = true;
    }
}

void edits_of_text(Edits *edits, const Functions *functions, const Statement *statement,
                   Bytes printed, Bytes expected) {
    enum { LOOKED_AT = 2000 };
    Arena *arena = functions->arena;
    EditSite site = {arena, edits, files_find(functions->sources, statement->file),
                     .statement = statement};
    const BodyToken *string = statement_string(statement);
    FormatText format;
    const char **values = string != NULL && format_read(arena, string, &format)
                              ? find_values(arena, &format, arena_bytes(arena, printed).data)
                              : NULL;
    if (values == NULL) {
        return;
    }
    Splice *splices = ARENA_NEW(arena, Splice, format.count + 1);
    const char *at = arena_bytes(arena, (Bytes){expected.data, MIN(expected.size, LOOKED_AT)}).data;
    for (size_t i = 0; i < format.count; i++) {
        const char *value = strstr(at, values[i]);
        if (value == NULL) {
            return;
        }
        splices[i] = (Splice){format.pieces[i], escaped(arena, at, value)};
        at = value + strlen(values[i]);
    }
    /* Where this statement's text should end is not known. */
    size_t line = strcspn(at, "\n");
    const char *old_last = unescaped(arena, format.pieces[format.count]);
    bool had_break = g_str_has_suffix(old_last, "\n");
    size_t ends[] = {line + had_break, line + !had_break, strcspn(at, "-" G_CSET_DIGITS), 0, 1};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        splices[format.count] = (Splice){format.pieces[format.count],
                                         escaped(arena, at, at + MIN(ends[i], strlen(at)))};
        add_if_honest(&site, &format, splices);
    }
}
