/* Rules that lay the output beside the statements that printed it. */
#include "cause/rules.h"
#include "cause/segments.h"

enum { LONGEST_LINE = 500 };

const char *blame_print(const Evidence *evidence, Cause *cause, bool shows_variables) {
    Offsets at = first_difference(evidence->expected, evidence->actual);
    bool is_line_cut = at.actual > 0 && at.actual < evidence->actual.size &&
                       evidence->actual.data[at.actual] == '\n' &&
                       evidence->actual.data[at.actual - 1] != '\n';
    Moment moment = evidence_print_at(evidence, at.actual - (is_line_cut ? 1 : 0));
    const Statement *printer = evidence_statement(evidence, moment);
    return printer != NULL
               ? arena_printf(evidence->arena, "Line %s",
                              cause_at(evidence, cause, printer, shows_variables ? moment.run : 0))
               : "Your code";
}

static Bytes printed_by(const Evidence *evidence, size_t index) {
    const Print *prints = evidence->trail->prints;
    size_t end = MIN(prints[index].end, evidence->actual.size);
    size_t start = index > 0 ? MIN(prints[index - 1].end, end) : 0;
    return (Bytes){evidence->actual.data + start, end - start};
}

/* Whether the output would be right without what the statements in `left_out` printed. */
static bool is_right_without(const Evidence *evidence, const bool *left_out) {
    g_autoptr(GString) rest = g_string_new(NULL);
    const char *done = evidence->actual.data;
    for (size_t i = 0; i < evidence->trail->print_count; i++) {
        Bytes text = printed_by(evidence, i);
        if (left_out[evidence->trail->prints[i].moment.statement % MAX_STATEMENTS] &&
            text.data >= done) {
            g_string_append_len(rest, done, text.data - done);
            done = text.data + text.size;
        }
    }
    g_string_append_len(rest, done, evidence->actual.data + evidence->actual.size - done);
    return texts_match(evidence->expected, (Bytes){rest->str, rest->len}, evidence->comparison);
}

static bool is_prompt(const Evidence *evidence, Bytes text) {
    const char *pattern =
        "(?i)^[^\\n]*[a-z][^\\n]*[:?>]\\s*$|^\\s*(please|enter|input|type|give)\\b";
    return text.size < LONGEST_LINE &&
           g_regex_match_simple(pattern, arena_bytes(evidence->arena, text).data, G_REGEX_RAW, 0);
}

/* Whether the next statement in the source reads input. */
static bool comes_before_reading(const Evidence *evidence, const Statement *statement) {
    const Statement *end = evidence->statements.items + evidence->statements.count;
    const Statement *next = statement + 1;
    while (next < end && next < statement + 4 && !statement_reads(next) &&
           !statement_prints(next)) {
        next++;
    }
    return next < end && statement_reads(next);
}

/* The expected output has a prompt, and the student's is another or is missing. */
static bool has_other_prompt(const Evidence *evidence, Cause *cause, size_t prompt_size) {
    Bytes first = line_around(evidence->expected, 0);
    while (first.size > 0 && strchr(":?>", first.data[first.size - 1]) == NULL) {
        first.size--;
    }
    Bytes expected = {first.data + first.size, evidence->expected.size - first.size};
    Bytes actual = {evidence->actual.data + prompt_size, evidence->actual.size - prompt_size};
    Segments answer = segments_words(evidence->arena, expected);
    Stretch rest = segments_compare(answer, segments_words(evidence->arena, actual));
    bool asks = prompt_size > 0 ||
                g_regex_match_simple("(?i)enter|input|\\?",
                                     arena_bytes(evidence->arena, first).data, G_REGEX_RAW, 0);
    return asks && first.size > 0 && answer.count > 0 &&
           rest.expected.count + rest.actual.count == 0 &&
           cause_say(evidence, cause, "Only the prompt differs: it must be %s.",
                     evidence_quote(evidence, first));
}

bool only_prompt(const Evidence *evidence, Cause *cause) {
    bool is_left_out[MAX_STATEMENTS] = {false};
    Bytes first = {0};
    for (size_t i = evidence->comparison != NULL ? evidence->trail->print_count : 0; i-- > 0;) {
        const Statement *printer = evidence_statement(evidence, evidence->trail->prints[i].moment);
        if (printer != NULL && comes_before_reading(evidence, printer) &&
            is_prompt(evidence, printed_by(evidence, i))) {
            is_left_out[printer - evidence->statements.items] = true;
            first = printed_by(evidence, i);
            cause_at(evidence, cause, printer, 0);
        }
    }
    if (first.size > 0 && is_right_without(evidence, is_left_out)) {
        return cause_say(
            evidence, cause,
            "Only the prompt differs: line %s prints %s, which the expected output does not have.",
            line_of_cause(evidence, cause), evidence_quote(evidence, first));
    }
    return evidence->comparison != NULL &&
           has_other_prompt(evidence, cause, first.data == evidence->actual.data ? first.size : 0);
}

static bool say_stray(const Evidence *evidence, Cause *cause, const Statement *printer,
                      Bytes text) {
    const Statement *governor = evidence_governor(evidence, printer);
    const char *line = cause_at(evidence, cause, printer, 0);
    bool is_chosen = governor != NULL && body_is_any(governor->first, "if switch");
    const char *advice =
        "Remove it if it is a debug print, or else keep it from running for this input.";
    if (is_chosen) {
        advice = body_is(governor->first, "switch")
                     ? "Is a break missing before it?"
                     : arena_printf(
                           evidence->arena,
                           "It ran because the condition on line %s was %s: is that right, or is "
                           "an else missing?",
                           cause_at(evidence, cause, governor, evidence_runs(evidence, governor)),
                           was(printer));
    }
    return cause_say(evidence, cause, "The output is right but for what line %s prints%s %s. %s",
                     line, evidence_runs(evidence, printer) > 1 ? ", starting with" : ":",
                     evidence_quote(evidence, text), advice);
}

bool stray_print(const Evidence *evidence, Cause *cause) {
    enum { MOST_PRINTERS = 12 };
    size_t firsts[MOST_PRINTERS]; /* the first print of each statement */
    size_t count = 0;
    const Print *prints = evidence->trail->prints;
    bool is_listed[MAX_STATEMENTS] = {false};
    for (size_t i = 0; evidence->comparison != NULL && i < evidence->trail->print_count; i++) {
        if (evidence_statement(evidence, prints[i].moment) != NULL && count < MOST_PRINTERS &&
            !is_listed[prints[i].moment.statement]) {
            is_listed[prints[i].moment.statement] = true;
            firsts[count++] = i;
        }
    }
    /* Each statement alone, and then each two. */
    for (size_t gap = 0; gap < count; gap++) {
        for (size_t i = 0; i + gap < count; i++) {
            bool is_left_out[MAX_STATEMENTS] = {false};
            const Statement *first = evidence_statement(evidence, prints[firsts[i]].moment);
            const Statement *second = evidence_statement(evidence, prints[firsts[i + gap]].moment);
            is_left_out[first - evidence->statements.items] = true;
            is_left_out[second - evidence->statements.items] = true;
            if (is_right_without(evidence, is_left_out)) {
                return gap == 0
                           ? say_stray(evidence, cause, first, printed_by(evidence, firsts[i]))
                           : cause_say(evidence, cause,
                                       "The output is right but for what lines %s and %s print.",
                                       cause_at(evidence, cause, first, 0),
                                       line_of(evidence, second));
            }
        }
    }
    return false;
}

bool wrong_print(const Evidence *evidence, Cause *cause) {
    const char *who = evidence->comparison != NULL ? blame_print(evidence, cause, true) : NULL;
    bool is_cut =
        first_difference(evidence->expected, evidence->actual).actual == evidence->actual.size;
    return cause->file != NULL && cause_say(evidence, cause,
                                            is_cut ? "%s printed last, and more was expected."
                                                   : "%s printed the first wrong character.",
                                            who);
}

bool wrong_return(const Evidence *evidence, Cause *cause) {
    const Statement *last = NULL;
    for (size_t i = 0; evidence->is_result_wrong && i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        if (evidence->trail->runs[i] > 0 && body_is(statement->first, "return") &&
            strcmp(statement->function, evidence->called) == 0) {
            if (last != NULL || evidence->trail->runs[i] > 1) {
                return false; /* it is recursive, and the outermost call is not known */
            }
            last = statement;
        }
    }
    return last != NULL && cause_at(evidence, cause, last, 1) != NULL;
}
