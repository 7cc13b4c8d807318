/* Outputs that have the same words, and differ only in their numbers. */
#include "cause/rules.h"
#include "cause/segments.h"

#include <math.h>

typedef struct {
    Bytes text;
    double value;
    int decimals;
} Number;

typedef struct {
    Number expected, actual; /* the first pair that differs */
    size_t count;            /* of the pairs that differ */
    bool differ_only_in_decimals;
} NumberDifference;

/* Takes it off the front of `text`, if one is there. */
static bool take_number(Bytes *text, Number *number) {
    char start[64] = {0};
    memcpy(start, text->data, MIN(text->size, sizeof start - 1));
    size_t sign = *start == '-' ? 1 : 0;
    size_t length = sign + strspn(start + sign, "0123456789");
    size_t decimals = start[length] == '.' ? strspn(start + length + 1, "0123456789") : 0;
    if (length == sign) {
        return false;
    }
    length += decimals > 0 ? decimals + 1 : 0;
    start[length] = '\0';
    *number = (Number){{text->data, length}, g_ascii_strtod(start, NULL), (int)decimals};
    *text = (Bytes){text->data + length, text->size - length};
    return true;
}

static void skip_blanks(Bytes *text) {
    while (text->size > 0 && g_ascii_isspace(*text->data)) {
        *text = (Bytes){text->data + 1, text->size - 1};
    }
}

static bool is_rounding(const Number *a, const Number *b) {
    return a->decimals != b->decimals &&
           fabs(a->value - b->value) <= 0.5001 * pow(10, -MIN(a->decimals, b->decimals));
}

static bool compare_numbers(const Evidence *evidence, NumberDifference *found) {
    Bytes expected = evidence->expected;
    Bytes actual = evidence->actual;
    *found = (NumberDifference){.differ_only_in_decimals = true};
    for (; skip_blanks(&expected), skip_blanks(&actual), expected.size > 0 && actual.size > 0;) {
        Number wanted;
        Number got;
        if (!take_number(&expected, &wanted)) {
            if (*expected.data != *actual.data) {
                return false;
            }
            expected = (Bytes){expected.data + 1, expected.size - 1};
            actual = (Bytes){actual.data + 1, actual.size - 1};
        } else if (!take_number(&actual, &got)) {
            return false;
        } else if (!texts_match(wanted.text, got.text, evidence->comparison)) {
            found->differ_only_in_decimals &= is_rounding(&wanted, &got);
            if (found->count++ == 0) {
                found->expected = wanted;
                found->actual = got;
            }
        }
    }
    return expected.size + actual.size == 0 && found->count > 0;
}

static bool find_numbers(const Evidence *evidence, NumberDifference *found) {
    return evidence->comparison != NULL && compare_numbers(evidence, found);
}

bool only_decimals(const Evidence *evidence, Cause *cause) {
    NumberDifference found;
    if (!find_numbers(evidence, &found) || !found.differ_only_in_decimals ||
        (found.actual.decimals == 0 && found.actual.value != found.expected.value)) {
        return false;
    }
    blame_print(evidence, cause, false);
    return cause_say(evidence, cause,
                     "Only the number of decimals differs: %d where the expected output has %d. "
                     "The conversion for that is %%.%df.",
                     found.actual.decimals, found.expected.decimals, found.expected.decimals);
}

bool lost_fraction(const Evidence *evidence, Cause *cause) {
    NumberDifference found;
    if (!find_numbers(evidence, &found) || found.expected.value == found.actual.value ||
        trunc(found.expected.value) != found.actual.value) {
        return false;
    }
    return cause_say(evidence, cause,
                     "%s printed %s where %s was expected, so the fraction was lost. Dividing one "
                     "int by another drops it, and so does keeping a number in an int.",
                     blame_print(evidence, cause, true),
                     evidence_quote(evidence, found.actual.text),
                     evidence_quote(evidence, found.expected.text));
}

bool not_a_number(const Evidence *evidence, Cause *cause) {
    Bytes line = line_around(evidence->actual,
                             first_difference(evidence->expected, evidence->actual).actual);
    const char *pattern = "(?<![A-Za-z])(nan|inf)(?![A-Za-z])";
    const Statement *printer = evidence_statement(
        evidence,
        evidence_print_at(evidence, (size_t)(line.data - evidence->actual.data) + line.size - 1));
    const BodyToken *format = printer != NULL ? statement_string(printer) : NULL;
    if (evidence->comparison == NULL ||
        !g_regex_match_simple(pattern, arena_bytes(evidence->arena, line).data, G_REGEX_RAW, 0) ||
        (format != NULL && memchr(format->token.text.data, '%', format->token.text.size) == NULL) ||
        g_regex_match_simple(pattern, arena_bytes(evidence->arena, evidence->expected).data,
                             G_REGEX_RAW, 0)) {
        return false;
    }
    return cause_say(evidence, cause,
                     "%s printed nan or inf, which comes of dividing by zero or taking the root of "
                     "a negative number. This input needs a test before that.",
                     blame_print(evidence, cause, true));
}

bool wrong_number(const Evidence *evidence, Cause *cause) {
    NumberDifference found;
    if (!find_numbers(evidence, &found)) {
        return false;
    }
    size_t start = (size_t)(found.actual.text.data - evidence->actual.data);
    Moment first = evidence_print_at(evidence, start);
    Moment last = evidence_print_at(evidence, start + found.actual.text.size - 1);
    if (first.statement != last.statement || first.run != last.run) {
        return false; /* it is a row of digits, and not one number */
    }
    double error = found.actual.value - found.expected.value;
    const char *how = "";
    /* A -1 is more often a way of saying "none". */
    if (found.actual.value == -found.expected.value && error != 0 && fabs(error) != 2) {
        how = ", so the sign is wrong";
    } else if (fabs(error) == 1 && found.count == 1) {
        how = error > 0 ? ", which is one too many" : ", which is one too few";
    } else if (found.expected.decimals > 0 && error != 0 &&
               fabs(error) < 1e-6 * fabs(found.expected.value)) {
        how = ". A float keeps only about 7 digits, and a double about 16";
    }
    const char *who = blame_print(evidence, cause, true);
    return cause_say(evidence, cause, "%s printed %.*s where %.*s was expected%s.%s", who,
                     (int)found.actual.text.size, found.actual.text.data,
                     (int)found.expected.text.size, found.expected.text.data, how,
                     blame_change(evidence, cause));
}
