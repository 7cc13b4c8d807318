/* Rules that lay the expected output beside the text in the code, to tell a wrong choice from a
 * wrong wording. */
#include "cause/rules.h"
#include "cause/segments.h"

#include <fnmatch.h>

enum { LONGEST_LINE = 500 };

/* Its letters and digits alone, in lower case, so that two slips do not hide each other. In a
 * `format`, a conversion becomes a star. */
static const char *letters_of(Arena *arena, Bytes text, bool is_format) {
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < MIN(text.size, LONGEST_LINE); i++) {
        if (is_format && text.data[i] == '%') {
            i += 1 + strspn(text.data + i + 1, "-+ #0123456789.*hlLjzt");
            g_string_append(out, text.data[i] != '%' ? "*" : "");
        } else if (is_format && text.data[i] == '\\') {
            i++;
        } else if (g_ascii_isalnum(text.data[i])) {
            g_string_append_c(out, g_ascii_tolower(text.data[i]));
        }
    }
    return arena_take(arena, out).data;
}

static bool could_print(const Evidence *evidence, const Statement *statement, const char *letters) {
    const BodyToken *string = statement_prints(statement) ? statement_string(statement) : NULL;
    const char *pattern =
        string != NULL ? letters_of(evidence->arena, string->token.text, true) : "";
    return pattern[strspn(pattern, "*")] != '\0' && fnmatch(pattern, letters, 0) == 0;
}

static Bytes expected_line(const Evidence *evidence) {
    size_t at = first_difference(evidence->expected, evidence->actual).expected;
    bool is_at_break = at + 1 < evidence->expected.size && evidence->expected.data[at] == '\n';
    return line_around(evidence->expected, at + (is_at_break ? 1 : 0));
}

/* For a statement that did not run: the one nearest to it whose governor did. */
static const Statement *passed_over(const Evidence *evidence, const Statement *statement) {
    const Statement *governor = evidence_governor(evidence, statement);
    while (governor != NULL && evidence_runs(evidence, governor) == 0) {
        statement = governor;
        governor = evidence_governor(evidence, statement);
    }
    return governor != NULL ? statement : NULL;
}

bool say_not_run(const Evidence *evidence, Cause *cause, const Statement *printer,
                 const char *what) {
    const Statement *skipped = passed_over(evidence, printer);
    const Statement *governor = evidence_governor(evidence, skipped);
    const char *start = arena_printf(evidence->arena, "Line %s, which %s, did not run",
                                     cause_at(evidence, cause, printer, 0), what);
    if (governor == NULL || body_is(governor->first, "do")) {
        return cause_say(evidence, cause, "%s.", start);
    }
    uint32_t runs = evidence_runs(evidence, governor);
    const char *line = cause_at(evidence, cause, governor, runs);
    if (body_is(governor->first, "if")) {
        return cause_say(evidence, cause, "%s, because the condition on line %s was %s%s.", start,
                         line, skipped->is_else ? "true" : "false", runs > 1 ? " every time" : "");
    }
    return cause_say(evidence, cause, "%s: the %s on line %s never came to it.", start,
                     statement_is_loop(governor) ? "loop" : "switch", line);
}

static bool say_chosen(const Evidence *evidence, Cause *cause, Bytes wanted) {
    const char *who = blame_print(evidence, cause, true);
    const Statement *printer = evidence_statement(evidence, cause->moment);
    const Statement *governor = evidence_governor(evidence, printer);
    return governor != NULL && body_is(governor->first, "if") &&
           cause_say(
               evidence, cause,
               "%s ran, and not one that prints %s, because the condition on line %s was %s.", who,
               evidence_quote(evidence, wanted),
               cause_at(evidence, cause, governor, evidence_runs(evidence, governor) == 1 ? 1 : 0),
               was(printer));
}

bool wrong_branch(const Evidence *evidence, Cause *cause) {
    Bytes wanted = expected_line(evidence);
    const char *letters = letters_of(evidence->arena, wanted, false);
    const Statement *found = NULL;
    size_t count = 0;
    for (size_t i = 0; evidence->comparison != NULL && i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (could_print(evidence, statement, letters)) {
            if (evidence->trail->runs[i] > 0) {
                return false;
            }
            found = found != NULL ? found : statement;
            count++;
        }
    }
    if (count > 1) {
        return say_chosen(evidence, cause, wanted) ||
               cause_say(evidence, cause,
                         "None of the %zu lines that print %s ran. No condition covers this input.",
                         count, evidence_quote(evidence, wanted));
    }
    return count == 1 && say_not_run(evidence, cause, found,
                                     arena_printf(evidence->arena, "prints %s",
                                                  evidence_quote(evidence, wanted)));
}

static bool has_words(Arena *arena, Bytes text, Segments words) {
    const char *letters = letters_of(arena, segments_span(words), false);
    return *letters != '\0' && strstr(letters_of(arena, text, false), letters) != NULL;
}

static bool is_in_any_string(const Evidence *evidence, Segments words) {
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        for (const BodyToken *token = statement->first; token < statement->end; token++) {
            if (token->token.kind == TOKEN_STRING &&
                has_words(evidence->arena, token->token.text, words)) {
                return true;
            }
        }
    }
    return false;
}

static bool has_letter(Segments words) {
    Bytes text = words.count > 0 ? segments_span(words) : bytes_of("");
    for (size_t i = 0; i < text.size; i++) {
        if (g_ascii_isalpha(text.data[i])) {
            return true;
        }
    }
    return false;
}

static bool is_name_in_code(const Evidence *evidence, Bytes word) {
    /* A variable that is printed in a loop makes one word of many copies of its name. */
    const char *names =
        arena_printf(evidence->arena, "%.*s %.1s", (int)word.size, word.data,
                     word.size > 1 && word.data[0] == word.data[1] ? word.data : "");
    for (size_t i = 0; i < evidence->statements.count; i++) {
        if (statement_find(&evidence->statements.items[i], names) != NULL) {
            return true;
        }
    }
    return false;
}

/* Whether the print is right as it stands for some other input, and so was only wrongly chosen. */
static bool is_expected_elsewhere(const Evidence *evidence, const Statement *printer) {
    for (size_t i = 0; i < evidence->other_count; i++) {
        Segments lines = segments_lines(evidence->arena, evidence->others[i]);
        for (size_t n = 0; n < MIN(lines.count, LONGEST_LINE); n++) {
            if (could_print(evidence, printer,
                            letters_of(evidence->arena, lines.items[n], false))) {
                return true;
            }
        }
    }
    return false;
}

/* The line is much as expected, and the words that differ are written out in the statement. */
bool wrong_wording(const Evidence *evidence, Cause *cause) {
    Arena *arena = evidence->arena;
    Offsets at = first_difference(evidence->expected, evidence->actual);
    Stretch words =
        segments_compare(segments_words(arena, line_around(evidence->expected, at.expected)),
                         segments_words(arena, line_around(evidence->actual, at.actual)));
    const char *who = blame_print(evidence, cause, false);
    const Statement *printer =
        cause->file != NULL ? &evidence->statements.items[cause->moment.statement] : NULL;
    const BodyToken *string = printer != NULL ? statement_string(printer) : NULL;
    bool is_written = string != NULL && has_letter(words.actual) &&
                      has_words(arena, string->token.text, (Segments){words.actual.items, 1});
    if (evidence->comparison == NULL || !is_written || words.expected.count == 0 ||
        is_expected_elsewhere(evidence, printer)) {
        return false;
    }
    if (!has_letter(words.expected) && words.actual.count == 1 && words.expected.count == 1 &&
        is_name_in_code(evidence, *words.actual.items)) {
        return cause_say(evidence, cause,
                         "%s prints the text %s where a value belongs. To print a variable, use a "
                         "conversion such as %%d.",
                         who, evidence_quote(evidence, segments_span(words.actual)));
    }
    bool is_alike =
        words.before + words.after > 0 ||
        g_ascii_strncasecmp(words.actual.items->data, words.expected.items->data,
                            MIN(3, MIN(words.actual.items->size, words.expected.items->size))) == 0;
    return is_alike && cause_say(evidence, cause,
                                 "The wording differs: line %s prints %s where %s is expected.",
                                 line_of_cause(evidence, cause),
                                 evidence_quote(evidence, segments_span(words.actual)),
                                 evidence_quote(evidence, segments_span(words.expected)));
}

bool never_printed(const Evidence *evidence, Cause *cause) {
    const Statement *only = NULL;
    size_t count = 0;
    bool prints_text = false;
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        const BodyToken *string = statement_string(statement);
        if (statement_prints(statement)) {
            only = statement;
            count++;
            prints_text |=
                string == NULL ||
                g_regex_match_simple("%[-\\d.*]*[sc]",
                                     arena_bytes(evidence->arena, string->token.text).data,
                                     G_REGEX_RAW, 0);
        }
    }
    if (evidence->comparison == NULL || evidence->statements.count == 0) {
        return false;
    }
    Segments words = segments_words(evidence->arena, expected_line(evidence));
    if (!prints_text && words.count > 0 && has_letter((Segments){words.items, 1}) &&
        !is_in_any_string(evidence, (Segments){words.items, 1})) {
        return cause_say(evidence, cause, "No line of your code prints %s.",
                         evidence_quote(evidence, segments_span(words)));
    }
    bool is_silent = evidence->trail->print_count == 0;
    if (is_silent && count == 0) {
        return cause_say(evidence, cause, "No line of your code prints anything.");
    }
    if (is_silent && count == 1 && evidence_runs(evidence, only) == 0) {
        return say_not_run(evidence, cause, only, "prints the answer");
    }
    return false;
}
