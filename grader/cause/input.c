#include "base/text.h"
#include "cause/rules.h"
#include "cause/segments.h"

static Bytes input_from(const Evidence *evidence, size_t offset) {
    offset = MIN(offset, evidence->input.size);
    return (Bytes){evidence->input.data + offset, evidence->input.size - offset};
}

/* Code that looks at what scanf() returns may well expect it to fail. */
static bool is_unchecked(const Statement *statement) {
    return statement != NULL && body_is_any(statement->first, "scanf fscanf");
}

bool input_refused(const Evidence *evidence, Cause *cause) {
    const Scan *scan = &evidence->trail->refused;
    const Statement *statement = evidence_statement(evidence, scan->moment);
    /* Any text fits a %s. It fails only if it is given NULL. */
    const BodyToken *format = statement != NULL ? statement_string(statement) : NULL;
    if (statement == NULL || (format != NULL && body_is(format, "\"%s\"")) ||
        !(is_unchecked(statement) || evidence->trail->input_used == scan->stop)) {
        return false;
    }
    Bytes rest = input_from(evidence, scan->stop);
    return cause_say(evidence, cause,
                     "The scanf on line %s matched %u of its %u item%s, and stopped at %s, which "
                     "does not fit its format.",
                     cause_at(evidence, cause, statement, 0), scan->matched, scan->wanted,
                     text_plural(scan->wanted),
                     evidence_quote(evidence, *rest.data == '\n' ? (Bytes){rest.data, 1}
                                                                 : line_around(rest, 0)));
}

static const char *ended(const Evidence *evidence) {
    return evidence->input.size > 0 ? "after the end of the input"
                                    : "although this case has no input";
}

bool read_past_input(const Evidence *evidence, Cause *cause) {
    enum { MANY = 50 };
    for (size_t i = 0; i < evidence->statements.count; i++) {
        const Statement *statement = &evidence->statements.items[i];
        /* A loop's heading begins once, so what it governs tells how often it was tested. */
        uint32_t late =
            evidence->trail
                ->runs_past_input[statement_is_loop(statement) ? MIN(i + 1, MAX_STATEMENTS - 1)
                                                               : i];
        const Statement *loop =
            statement_is_loop(statement) ? statement : evidence_loop_around(evidence, statement);
        /* A `for` that counts its rounds and ends may have done no harm. */
        bool matters = evidence->stop != NULL || loop == NULL || !body_is(loop->first, "for");
        if (statement_reads(statement) && late > MANY && matters &&
            evidence->verdict != VERDICT_WRONG_RESULT) {
            return cause_say(evidence, cause,
                             "Line %s kept reading %s. Check that the loop's condition can "
                             "become false. If it reads all that there is, test for EOF.",
                             cause_at(evidence, cause, statement, 0), ended(evidence));
        }
    }
    return false;
}

bool input_ended(const Evidence *evidence, Cause *cause) {
    const Scan *scan = &evidence->trail->ended;
    const Statement *statement = evidence_statement(evidence, scan->moment);
    return is_unchecked(statement) &&
           (evidence->stop != NULL || evidence_runs(evidence, statement) == 1) &&
           cause_say(evidence, cause,
                     "The scanf on line %s matched %u of its %u item%s: it went on reading %s.",
                     cause_at(evidence, cause, statement, scan->moment.run), scan->matched,
                     scan->wanted, text_plural(scan->wanted), ended(evidence));
}

/* Many programs read the line break on purpose, into a variable that they never look at. */
static bool is_used_later(const Evidence *evidence, const Statement *reader) {
    const BodyToken *ampersand = statement_find(reader, "&");
    const char *name =
        ampersand != NULL ? arena_bytes(evidence->arena, ampersand[1].token.text).data : "";
    const Statement *end = evidence->statements.items + evidence->statements.count;
    for (const Statement *later = reader + 1; later < end && later->function == reader->function;
         later++) {
        if (statement_find(later, name) != NULL) {
            return !statement_reads(later);
        }
    }
    return false;
}

bool took_blank(const Evidence *evidence, Cause *cause) {
    const Statement *statement = evidence_statement(evidence, evidence->trail->took_blank.moment);
    return statement != NULL && evidence_runs(evidence, statement) == 1 &&
           statement_find(statement, "[") == NULL && is_used_later(evidence, statement) &&
           cause_say(evidence, cause,
                     "The %%c on line %s read the blank or line break that the scanf before it "
                     "had left. Write \" %%c\", with a space, to skip it.",
                     cause_at(evidence, cause, statement, 0));
}
