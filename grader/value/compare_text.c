/* Compares texts, such as a program's output. Each text is cut into pieces (lines or words, as the
 * TextMode says), and the pieces are compared in order or paired up in any order. A pattern is
 * matched against the whole text instead. */
#include "value/compare_text.h"

#include "base/binary.h"
#include "base/text.h"
#include "value/pairing.h"
#include "value/scan.h"

enum { SHOWN_BEFORE = 40, SHOWN_AFTER = 24 }; /* bytes of a long line around the place */

static const char EXPECTED_LABEL[] = "  expected: ";
static const char ACTUAL_LABEL[] = "  got:      ";

typedef struct {
    Bytes whole; /* for counting lines */
    Bytes rest;
    TextMode mode;
    bool skips_blank_lines;
} TextPieces;

static bool is_space(char c) {
    return g_ascii_isspace(c) || c == '\v';
}

static Bytes skip(Bytes text, size_t count) {
    return count > 0 ? (Bytes){text.data + count, text.size - count} : text;
}

static Bytes trim_end(Bytes text) {
    while (text.size > 0 && is_space(text.data[text.size - 1])) {
        text.size--;
    }
    return text;
}

/* An editor may have put a byte-order mark before an expected text. */
static Bytes without_bom(Bytes text) {
    return skip(text, text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
}

static TextPieces pieces_of(Bytes text, const Comparison *comparison) {
    TextMode mode = comparison->text;
    Bytes rest = mode == TEXT_EXACT ? text : trim_end(without_bom(text));
    size_t start = 0;
    for (size_t i = 0; mode == TEXT_TRIMMED && i < rest.size && is_space(rest.data[i]); i++) {
        start = rest.data[i] == '\n' ? i + 1 : start;
    }
    return (TextPieces){text, skip(rest, start), mode, comparison->ignore_prompts};
}

/* Returns false when there is no piece left. Only under TEXT_EXACT does a line keep its line
 * end. */
static bool cut_piece(TextPieces *pieces, Bytes *piece) {
    Bytes *rest = &pieces->rest;
    while (pieces->mode == TEXT_TOKENS && rest->size > 0 && is_space(rest->data[0])) {
        *rest = skip(*rest, 1);
    }
    size_t size = 0;
    while (size < rest->size) {
        char c = rest->data[size++];
        if (c == '\n' || (pieces->mode == TEXT_TOKENS && is_space(c))) {
            break;
        }
    }
    *piece = (Bytes){rest->data, size};
    *piece = pieces->mode == TEXT_EXACT ? *piece : trim_end(*piece);
    *rest = skip(*rest, size);
    return size > 0;
}

static bool next_piece(TextPieces *pieces, Bytes *piece) {
    bool has = cut_piece(pieces, piece);
    while (has && piece->size == 0 && pieces->skips_blank_lines) {
        has = cut_piece(pieces, piece);
    }
    return has;
}

static TextDifference compare_pieces(Bytes expected, Bytes actual, const Comparison *comparison) {
    bool is_exact = comparison->text == TEXT_EXACT;
    return texts_scan(expected, actual,
                      (Leeway){comparison->ignore_case, !is_exact,
                               is_exact ? -1 : comparison->tolerance,
                               comparison->whole_numbers == WHOLE_EXACT, comparison->is_absolute});
}

/* The first pieces that do not agree. One side may have none. */
typedef struct {
    bool has_expected, has_actual;
    Bytes expected, actual;
} TextMismatch;

static TextMismatch first_mismatch(TextPieces expected, TextPieces actual,
                                   const Comparison *comparison) {
    TextMismatch at = {0};
    do {
        at.has_expected = next_piece(&expected, &at.expected);
        at.has_actual = next_piece(&actual, &at.actual);
    } while (at.has_expected && at.has_actual &&
             (bytes_equal(at.expected, at.actual) ||
              compare_pieces(at.expected, at.actual, comparison).order == 0));
    return at;
}

static int order_pieces(const void *a, const void *b, const void *context) {
    Comparison strict = *(const Comparison *)context;
    strict.tolerance = MIN(strict.tolerance, 0);
    return compare_pieces(*(const Bytes *)a, *(const Bytes *)b, &strict).order;
}

static bool pieces_match(const void *expected, const void *actual, const void *context) {
    return compare_pieces(*(const Bytes *)expected, *(const Bytes *)actual, context).order == 0;
}

static GArray *all_pieces(TextPieces pieces) {
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Bytes));
    for (Bytes piece; next_piece(&pieces, &piece);) {
        g_array_append_val(all, piece);
    }
    return all;
}

static TextMismatch unordered_mismatch(TextPieces expected, TextPieces actual,
                                       const Comparison *comparison) {
    g_autoptr(GArray) wanted = all_pieces(expected);
    g_autoptr(GArray) got = all_pieces(actual);
    Unpaired unpaired =
        pair_up(&(Pairing){wanted->data, got->data, wanted->len, got->len, sizeof(Bytes),
                           order_pieces, pieces_match, comparison, comparison->tolerance >= 0});
    return (TextMismatch){unpaired.missing != NULL, unpaired.extra != NULL,
                          unpaired.missing != NULL ? *(const Bytes *)unpaired.missing
                                                   : bytes_of(""),
                          unpaired.extra != NULL ? *(const Bytes *)unpaired.extra : bytes_of("")};
}

static TextMismatch find_mismatch(Bytes expected, Bytes actual, const Comparison *comparison) {
    return (comparison->any_order ? unordered_mismatch : first_mismatch)(
        pieces_of(expected, comparison), pieces_of(actual, comparison), comparison);
}

/* The pattern's final line ends and carriage returns are dropped, because they only show how the
 * file that holds it was saved. */
static bool matches_pattern(Bytes pattern, Bytes text, bool ignore_case) {
    pattern = without_bom(pattern);
    while (pattern.size > 0 &&
           (pattern.data[pattern.size - 1] == '\n' || pattern.data[pattern.size - 1] == '\r')) {
        pattern.size--;
    }
    g_autoptr(GString) whole = g_string_new("\\A(?:");
    for (size_t i = 0; i < pattern.size; i++) {
        if (pattern.data[i] == '\0') {
            g_string_append(whole, "\\x00");
        } else if (pattern.data[i] != '\r' || pattern.data[i + 1] != '\n') {
            g_string_append_c(whole, pattern.data[i]);
        }
    }
    g_string_append(whole, ")\\z");
    text = text.size > 0 ? trim_end(text) : bytes_of("");
    bool is_utf8 =
        g_utf8_validate(whole->str, -1, NULL) && g_utf8_validate_len(text.data, text.size, NULL);
    GRegexCompileFlags flags =
        G_REGEX_NEWLINE_LF | (is_utf8 ? 0 : G_REGEX_RAW) | (ignore_case ? G_REGEX_CASELESS : 0);
    g_autoptr(GRegex) regex = g_regex_new(whole->str, flags, 0, NULL);
    return regex != NULL &&
           g_regex_match_full(regex, text.data, (gssize)text.size, 0, 0, NULL, NULL);
}

bool texts_match(Bytes expected, Bytes actual, const Comparison *comparison) {
    if (comparison->text == TEXT_PATTERN) {
        return matches_pattern(expected, actual, comparison->ignore_case) ||
               (comparison->ignore_prompts &&
                matches_pattern(expected,
                                pieces_of(actual, &(Comparison){.text = TEXT_TRIMMED}).rest,
                                comparison->ignore_case));
    }
    if (comparison->text == TEXT_BYTES) {
        return bytes_equal(expected, actual);
    }
    TextMismatch mismatch = find_mismatch(expected, actual, comparison);
    return !mismatch.has_expected && !mismatch.has_actual;
}

static size_t line_number(Bytes whole, Bytes piece) {
    size_t number = 1;
    for (const char *at = whole.data; at != piece.data; at++) {
        number += *at == '\n' ? 1 : 0;
    }
    return number;
}

static size_t display_width(const char *text) {
    size_t width = 0;
    for (; *text != '\0'; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
    }
    return width;
}

/* The piece around the byte `at`, in quotes, and the column of that byte. */
typedef struct {
    const char *text;
    size_t column;
} Excerpt;

static Excerpt excerpt(Arena *arena, Bytes piece, size_t at) {
    size_t start = at > SHOWN_BEFORE ? character_start(piece, at - SHOWN_BEFORE) : 0;
    size_t end = character_start(piece, MIN(piece.size, MAX(at, SHOWN_BEFORE) + SHOWN_AFTER));
    const char *before = text_quoted(arena, skip((Bytes){piece.data, at}, start));
    const char *shown = text_quoted(arena, skip((Bytes){piece.data, end}, start));
    return (Excerpt){
        arena_printf(arena, "%s%s%s", start > 0 ? "..." : "", shown, end < piece.size ? "..." : ""),
        (start > 0 ? 3 : 0) + display_width(before) - 1};
}

static const char *describe_mismatched_piece(Arena *arena, TextMismatch mismatch, size_t line,
                                             const Comparison *comparison) {
    TextDifference difference = compare_pieces(mismatch.expected, mismatch.actual, comparison);
    size_t back = MAX(difference.expected - character_start(mismatch.expected, difference.expected),
                      difference.actual - character_start(mismatch.actual, difference.actual));
    size_t expected_at = difference.expected - MIN(back, difference.expected);
    size_t actual_at = difference.actual - MIN(back, difference.actual);
    const char *end = comparison->text == TEXT_TOKENS  ? "the end of the word"
                      : comparison->text == TEXT_EXACT ? "the end of the text"
                                                       : "the end of the line";
    const char *remark =
        difference.at_numbers
            ? "this number is not close enough"
            : arena_printf(arena, "expected %s, found %s",
                           character_name(arena, mismatch.expected, expected_at, end),
                           character_name(arena, mismatch.actual, actual_at, end));
    Excerpt actual = excerpt(arena, mismatch.actual, actual_at);
    return arena_printf(arena, "The first difference is on line %zu:\n%s%s\n%s%s\n%*s^ %s", line,
                        EXPECTED_LABEL, excerpt(arena, mismatch.expected, expected_at).text,
                        ACTUAL_LABEL, actual.text, (int)(strlen(ACTUAL_LABEL) + actual.column), "",
                        remark);
}

static const char *describe_unordered(Arena *arena, TextMismatch mismatch, size_t line,
                                      const char *noun) {
    const char *text = arena_printf(arena, "The %ss may come in any order.", noun);
    if (mismatch.has_expected) {
        text = arena_printf(arena, "%s\nThis %s is missing: %s", text, noun,
                            excerpt(arena, mismatch.expected, 0).text);
    }
    if (mismatch.has_actual) {
        text = arena_printf(arena, "%s\nThis %s is extra (line %zu): %s", text, noun, line,
                            excerpt(arena, mismatch.actual, 0).text);
    }
    return text;
}

static const char *byte_name(Arena *arena, Bytes bytes, size_t at) {
    return at < bytes.size ? arena_printf(arena, "%02x", (unsigned char)bytes.data[at]) : "the end";
}

const char *texts_difference(Arena *arena, Bytes expected, Bytes actual,
                             const Comparison *comparison) {
    if (comparison->text == TEXT_BYTES) {
        size_t at = bytes_first_difference(expected, actual);
        return arena_printf(
            arena, "The first difference is at offset %zu (0x%04zx): expected %s, found %s.", at,
            at, byte_name(arena, expected, at), byte_name(arena, actual, at));
    }
    if (comparison->text == TEXT_PATTERN) {
        return arena_printf(
            arena, "The whole text has to fit this regular expression:\n  %s",
            text_one_line(arena, trim_end((Bytes){expected.data, MIN(expected.size, 1000)})));
    }
    TextMismatch mismatch = find_mismatch(expected, actual, comparison);
    size_t line = mismatch.has_actual ? line_number(actual, mismatch.actual) : 0;
    const char *noun = comparison->text == TEXT_TOKENS ? "word" : "line";
    if (comparison->any_order) {
        return describe_unordered(arena, mismatch, line, noun);
    }
    if (!mismatch.has_actual) {
        return arena_printf(arena, "The text %s. Line %zu of the expected text is missing:\n%s%s",
                            actual.size == 0 ? "is empty" : "ends too soon",
                            line_number(expected, mismatch.expected), EXPECTED_LABEL,
                            excerpt(arena, mismatch.expected, 0).text);
    }
    if (!mismatch.has_expected) {
        return arena_printf(arena, "The text should have ended, but it goes on, on line %zu:\n%s%s",
                            line, ACTUAL_LABEL, excerpt(arena, mismatch.actual, 0).text);
    }
    return describe_mismatched_piece(arena, mismatch, line, comparison);
}
