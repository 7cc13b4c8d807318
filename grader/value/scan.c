#include "value/scan.h"

#include "base/text.h"

#include <math.h>

enum { NUMBER_ROOM = 400 }; /* "%f" of the largest double fits */

bool reals_match(double expected, double actual, double tolerance, bool is_absolute) {
    if (!isfinite(expected) || !isfinite(actual)) {
        return reals_order(expected, actual) == 0;
    }
    /* The slack lets 0.31 be within 0.01 of 0.3, although in binary it is a hair further. */
    double slack = tolerance > 0 ? DBL_EPSILON * fabs(expected) : 0;
    return fabs(expected - actual) <=
           tolerance * (is_absolute ? 1 : fmax(1, fabs(expected))) + slack;
}

int reals_order(double a, double b) {
    if (isnan(a) || isnan(b)) {
        return (isnan(a) ? 1 : 0) - (isnan(b) ? 1 : 0);
    }
    return (a > b) - (a < b);
}

/* The length of the decimal number that starts here and not within a word, or 0. */
static size_t read_number(Bytes text, size_t at, double *number) {
    const char *start = text.data + at;
    if (at > 0 && (g_ascii_isalnum(start[-1]) || start[-1] == '_' || start[-1] == '.')) {
        return 0;
    }
    char copy[NUMBER_ROOM + 1];
    size_t size = 0;
    for (; size < MIN(NUMBER_ROOM, text.size - at); size++) {
        char c = start[size];
        if (!g_ascii_isalnum(c) && c != '.' && c != '+' && c != '-') {
            break;
        }
        copy[size] = (char)(g_ascii_tolower(c) == 'x' ? 'z' : c); /* not hexadecimal */
    }
    copy[size] = '\0';
    char *end = NULL;
    *number = g_ascii_strtod(copy, &end);
    if (end > copy && end[-1] == '.') {
        end--; /* the end of a sentence */
    }
    bool is_word = end > copy && g_ascii_isalpha(end[-1]);
    bool is_number = is_word ? !g_ascii_isalnum(*end) : isfinite(*number);
    return is_number ? (size_t)(end - copy) : 0;
}

static int byte_at(Bytes text, size_t at, bool ignore_case) {
    if (at == text.size) {
        return -1;
    }
    return (unsigned char)(ignore_case ? g_ascii_tolower(text.data[at]) : text.data[at]);
}

/* Whether one of `signs` is here, and then a zero with a decimal point. No int prints as -0, so
 * that is a mistake; nor is the dash of 1.0-0.0 a sign. */
static bool is_signed_zero(Bytes text, size_t at, const char *signs) {
    if (text.size - at < strlen("-0.0") || memcmp(text.data + at + 1, "0.0", 3) != 0 ||
        text.data[at] == '\0' || strchr(signs, text.data[at]) == NULL ||
        (at > 0 && text.data[at] == '-' && g_ascii_isdigit(text.data[at - 1]))) {
        return false;
    }
    for (at += strlen("-0.0"); at < text.size && text.data[at] == '0';) {
        at++;
    }
    return at == text.size || !g_ascii_isdigit(text.data[at]);
}

/* In a padded column, or after "%+f", the other text has a space or a plus in place of the minus.
 */
static void skip_zero_signs(Bytes expected, Bytes actual, TextDifference *at) {
    if (is_signed_zero(expected, at->expected, "-") || is_signed_zero(actual, at->actual, "-")) {
        at->expected += is_signed_zero(expected, at->expected, "-+ ");
        at->actual += is_signed_zero(actual, at->actual, "-+ ");
    }
}

/* A number as it is written, and its value. */
typedef struct {
    Bytes text;
    double value;
} Numeral;

static Numeral numeral_at(Bytes text, size_t at) {
    Numeral numeral = {{text.data + at, 0}, 0};
    numeral.text.size = at < text.size ? read_number(text, at, &numeral.value) : 0;
    return numeral;
}

/* Without the sign and leading zeros. Empty unless it is written as a whole number. */
static Bytes whole_digits(Bytes text) {
    while (text.size > 1 && strchr("+-0", *text.data) != NULL) {
        text = (Bytes){text.data + 1, text.size - 1};
    }
    for (size_t i = 0; i < text.size; i++) {
        text.size = g_ascii_isdigit(text.data[i]) ? text.size : 0;
    }
    return text;
}

static int order_numerals(Numeral wanted, Numeral got, Leeway leeway) {
    int order = reals_order(wanted.value, got.value);
    Bytes digits = leeway.has_exact_wholes ? whole_digits(wanted.text) : (Bytes){0};
    if (digits.size == 0) {
        return reals_match(wanted.value, got.value, leeway.tolerance, leeway.is_absolute) ? 0
                                                                                          : order;
    }
    /* A double cannot tell long numbers apart. */
    Bytes other = whole_digits(got.text);
    return order == 0 && other.size > 0
               ? memcmp(digits.data, other.data, MIN(digits.size, other.size))
               : order;
}

Bytes first_loose_number(Bytes text, double tolerance) {
    for (size_t at = 0; at < text.size;) {
        Numeral number = numeral_at(text, at);
        if (whole_digits(number.text).size > 0 &&
            reals_match(number.value, number.value + 1, tolerance, false)) {
            return number.text;
        }
        at += MAX(number.text.size, 1);
    }
    return bytes_of("");
}

TextDifference texts_scan(Bytes expected, Bytes actual, Leeway leeway) {
    TextDifference at = {0};
    while (at.order == 0 && (at.expected < expected.size || at.actual < actual.size)) {
        if (leeway.ignore_zero_sign) {
            skip_zero_signs(expected, actual, &at);
        }
        Numeral wanted = leeway.tolerance >= 0 ? numeral_at(expected, at.expected) : (Numeral){0};
        Numeral got = wanted.text.size > 0 ? numeral_at(actual, at.actual) : (Numeral){0};
        at.at_numbers = got.text.size > 0;
        if (at.at_numbers) {
            at.order = order_numerals(wanted, got, leeway);
        } else {
            at.order = byte_at(expected, at.expected, leeway.ignore_case) -
                       byte_at(actual, at.actual, leeway.ignore_case);
        }
        if (at.order == 0) {
            at.expected += at.at_numbers ? wanted.text.size : 1;
            at.actual += at.at_numbers ? got.text.size : 1;
        }
    }
    return at;
}

static gunichar character_at(Bytes text, size_t at) {
    return g_utf8_get_char_validated(text.data + at, (gssize)(text.size - at));
}

size_t character_start(Bytes text, size_t at) {
    for (size_t back = 1; at < text.size && back <= MIN(at, 3); back++) {
        gunichar c = character_at(text, at - back);
        if (g_unichar_validate(c) && (size_t)g_unichar_to_utf8(c, NULL) > back) {
            return at - back;
        }
    }
    return at;
}

const char *character_name(Arena *arena, Bytes text, size_t at, const char *end) {
    static const char *const NAMES[] = {
        ['\0'] = "a NUL character (\\0)",   ['\t'] = "a tab (\\t)", ['\n'] = "a line break (\\n)",
        ['\r'] = "a carriage return (\\r)", [' '] = "a space",
    };
    if (at >= text.size) {
        return end;
    }
    unsigned char byte = (unsigned char)text.data[at];
    if (byte < G_N_ELEMENTS(NAMES) && NAMES[byte] != NULL) {
        return NAMES[byte];
    }
    if (g_ascii_isgraph((char)byte)) {
        return arena_printf(arena, byte == '\'' ? "\"%c\"" : "'%c'", byte);
    }
    gunichar c = character_at(text, at);
    if (byte < 0x80 || !g_unichar_validate(c)) {
        return arena_printf(arena, "the byte \\x%02x", byte);
    }
    Bytes spelling = {text.data + at, (size_t)g_unichar_to_utf8(c, NULL)};
    return arena_printf(arena, "'%s' (U+%04X)", text_one_line(arena, spelling), c);
}
