#include "cause/rules.h"
#include "cause/segments.h"

enum { IGNORE_SPACING = 1, IGNORE_CASE = 2, IGNORE_PUNCTUATION = 4 };

/* A sign or a decimal point belongs to its number, and so is no punctuation. */
static bool is_punctuation(Bytes text, size_t i) {
    bool starts_number = i + 1 < text.size && g_ascii_isdigit(text.data[i + 1]) &&
                         (text.data[i] == '-' || text.data[i] == '.');
    return text.data[i] != '\0' && strchr(".,:;!?'\"()[]=-", text.data[i]) != NULL &&
           !starts_number;
}

static Bytes without(Arena *arena, Bytes text, unsigned ignored) {
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (!((ignored & IGNORE_SPACING) != 0 && g_ascii_isspace(c)) &&
            !((ignored & IGNORE_PUNCTUATION) != 0 && is_punctuation(text, i))) {
            g_string_append_c(out, (ignored & IGNORE_CASE) != 0 ? g_ascii_tolower(c) : c);
        }
    }
    return arena_take(arena, out);
}

static bool matches_without(const Evidence *evidence, unsigned ignored) {
    Bytes actual = without(evidence->arena, evidence->actual, ignored);
    return evidence->comparison != NULL && actual.size > 0 &&
           texts_match(without(evidence->arena, evidence->expected, ignored), actual,
                       evidence->comparison);
}

static const char *blank_name(char blank) {
    return blank == '\n'   ? "a line break"
           : blank == '\t' ? "a tab"
           : blank == '\r' ? "a carriage return"
                           : "a space";
}

bool only_spacing(const Evidence *evidence, Cause *cause) {
    if (!matches_without(evidence, IGNORE_SPACING)) {
        return false;
    }
    Offsets at = first_difference(evidence->expected, evidence->actual);
    char wanted =
        (char)(at.expected < evidence->expected.size ? evidence->expected.data[at.expected] : '.');
    char got = (char)(at.actual < evidence->actual.size ? evidence->actual.data[at.actual] : '.');
    blame_print(evidence, cause, false);
    if (g_ascii_isspace(wanted) && g_ascii_isspace(got)) {
        return cause_say(evidence, cause, "Only the spacing differs: there is %s where %s belongs.",
                         blank_name(got), blank_name(wanted));
    }
    if (!g_ascii_isspace(wanted) && !g_ascii_isspace(got)) {
        return cause_say(evidence, cause, "Only the spacing differs, at the end of a line.");
    }
    /* A blank that is missing belongs after what came before it. */
    const Statement *before =
        evidence_statement(evidence, evidence_print_at(evidence, at.actual - 1));
    if (g_ascii_isspace(wanted) && at.actual > 0 && before != NULL) {
        cause_at(evidence, cause, before, 0);
    }
    return cause_say(evidence, cause,
                     g_ascii_isspace(got) ? "Only the spacing differs: there is %s too many."
                                          : "Only the spacing differs: %s is missing.",
                     blank_name((char)(g_ascii_isspace(got) ? got : wanted)));
}

static bool say_only(const Evidence *evidence, Cause *cause, unsigned ignored, const char *what) {
    return matches_without(evidence, ignored) && blame_print(evidence, cause, false) != NULL &&
           cause_say(evidence, cause, "Only %s.", what);
}

bool only_letter_case(const Evidence *evidence, Cause *cause) {
    return say_only(evidence, cause, IGNORE_CASE,
                    "the letter case differs: capitals and small letters must be as expected");
}

bool only_punctuation(const Evidence *evidence, Cause *cause) {
    return say_only(evidence, cause, IGNORE_PUNCTUATION, "the punctuation differs");
}

bool only_case_or_punctuation(const Evidence *evidence, Cause *cause) {
    return say_only(evidence, cause, IGNORE_SPACING | IGNORE_CASE,
                    "the spacing and the letter case differ") ||
           say_only(evidence, cause, IGNORE_SPACING | IGNORE_PUNCTUATION,
                    "the spacing and the punctuation differ") ||
           say_only(evidence, cause, IGNORE_CASE | IGNORE_PUNCTUATION,
                    "the letter case and the punctuation differ") ||
           say_only(evidence, cause, ~0U,
                    "the spacing, the letter case and the punctuation differ");
}

bool only_order(const Evidence *evidence, Cause *cause) {
    Arena *arena = evidence->arena;
    if (evidence->comparison == NULL) {
        return false;
    }
    bool of_lines = segments_are_same_set(arena, segments_lines(arena, evidence->expected),
                                          segments_lines(arena, evidence->actual));
    return (of_lines || segments_are_same_set(arena, segments_words(arena, evidence->expected),
                                              segments_words(arena, evidence->actual))) &&
           cause_say(evidence, cause, "The right %s are printed, but in the wrong order.",
                     of_lines ? "lines" : "values");
}

bool unprintable_output(const Evidence *evidence, Cause *cause) {
    size_t at = first_difference(evidence->expected, evidence->actual).actual;
    if (evidence->comparison == NULL || at == evidence->actual.size) {
        return false;
    }
    char c = evidence->actual.data[at];
    bool is_text = g_ascii_isspace(c) ||
                   (!g_ascii_iscntrl(c) &&
                    g_utf8_validate_len(evidence->actual.data, evidence->actual.size, NULL)) ||
                   g_ascii_isprint(c);
    if (is_text) {
        return false;
    }
    const char *who = blame_print(evidence, cause, true);
    return c == '\0' ? cause_say(evidence, cause,
                                 "%s printed a '\\0'. That marks the end of a string, and is not "
                                 "part of its text.",
                                 who)
                     : cause_say(evidence, cause,
                                 "%s printed a character with the code %d, which is not a letter "
                                 "or any other text.",
                                 who, (unsigned char)c);
}

/* By lines if whole ones are too many or too few, and otherwise by words. */
static Stretch find_stretch(const Evidence *evidence, const char **unit) {
    Arena *arena = evidence->arena;
    Stretch lines = segments_compare(segments_lines(arena, evidence->expected),
                                     segments_lines(arena, evidence->actual));
    bool is_of_lines = lines.expected.count == 0 || lines.actual.count == 0;
    Stretch stretch = is_of_lines ? lines
                                  : segments_compare(segments_words(arena, evidence->expected),
                                                     segments_words(arena, evidence->actual));
    const Segments *odd = stretch.actual.count > 0 ? &stretch.actual : &stretch.expected;
    *unit = is_of_lines                                              ? "line"
            : odd->count > 0 && g_ascii_isalpha(odd->items->data[0]) ? "word"
                                                                     : "value";
    return stretch;
}

static const char *counted(Arena *arena, size_t count, const char *unit) {
    return count == 1 ? arena_printf(arena, "one %s", unit)
                      : arena_printf(arena, "%zu %ss", count, unit);
}

static const char *place_of(const Stretch *stretch) {
    return stretch->after == 0 ? " at the end" : stretch->before == 0 ? " at the start" : "";
}

/* With or without such a word, it is the opposite answer and not nearly the right one. */
static bool is_negation(Segments words) {
    return words.count == 1 && (words.items->size == 2 || words.items->size == 3) &&
           g_ascii_strncasecmp(words.items->data, "not", words.items->size) == 0;
}

bool extra_output(const Evidence *evidence, Cause *cause) {
    const char *unit = NULL;
    Stretch stretch = find_stretch(evidence, &unit);
    if (evidence->comparison == NULL || is_negation(stretch.actual) || stretch.expected.count > 0 ||
        stretch.actual.count == 0 || stretch.before + stretch.after == 0) {
        return false;
    }
    Bytes extra = segments_span(stretch.actual);
    Moment moment = evidence_print_at(evidence, (size_t)(extra.data - evidence->actual.data));
    const Statement *printer = evidence_statement(evidence, moment);
    const char *who = printer != NULL ? arena_printf(evidence->arena, ", from line %s",
                                                     cause_at(evidence, cause, printer, moment.run))
                                      : "";
    return cause_say(evidence, cause, "The output is right but for %s too many%s: %s%s.",
                     counted(evidence->arena, stretch.actual.count, unit), place_of(&stretch),
                     extra.size > 0 ? evidence_quote(evidence, extra) : "a blank one", who);
}

bool missing_output(const Evidence *evidence, Cause *cause) {
    const char *unit = NULL;
    Stretch stretch = find_stretch(evidence, &unit);
    if (evidence->comparison == NULL || is_negation(stretch.expected) || stretch.actual.count > 0 ||
        stretch.expected.count == 0 || stretch.before + stretch.after == 0) {
        return false;
    }
    Bytes missing = segments_span(stretch.expected);
    size_t at = first_difference(evidence->expected, evidence->actual).actual;
    const Statement *loop = evidence_loop_around(
        evidence, evidence_statement(evidence, evidence_print_at(evidence, at)));
    while (*unit == 'l' && evidence_loop_around(evidence, loop) != NULL) {
        loop = evidence_loop_around(evidence, loop);
    }
    bool is_at_edge = loop != NULL && (stretch.before == 0 || stretch.after == 0);
    return cause_say(
        evidence, cause, "The output is right but for %s too few%s: %s is missing.%s",
        counted(evidence->arena, stretch.expected.count, unit), place_of(&stretch),
        missing.size > 0 ? evidence_quote(evidence, missing) : "a blank one",
        is_at_edge ? arena_printf(evidence->arena, " Check where the loop on line %s %s.",
                                  cause_at(evidence, cause, loop, evidence_runs(evidence, loop)),
                                  stretch.after == 0 ? "ends" : "starts")
                   : "");
}
