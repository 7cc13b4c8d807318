#include "cause/rules.h"

static bool say_unset(const Evidence *evidence, Cause *cause) {
    cause->file = evidence->unset_at.file;
    cause->line = evidence->unset_at.line;
    return cause_say(evidence, cause, "%s, so what happens depends on luck.", evidence->unset);
}

bool missing_terminator(const Evidence *evidence, Cause *cause) {
    /* Zeroes also mend an array of counts, but that does not leave garbage in the output. */
    bool shows_garbage = evidence->comparison != NULL &&
                         !g_utf8_validate_len(evidence->actual.data, evidence->actual.size, NULL);
    const char *name = evidence->unterminated != NULL ? evidence->unterminated
                       : shows_garbage                ? evidence->unset_text
                                                      : NULL;
    if (name != NULL && evidence->fault.file == NULL) {
        blame_print(evidence, cause, true);
    }
    return name != NULL &&
           cause_say(evidence, cause,
                     "The final '\\0' of %s is missing, so it was read on past its last character. "
                     "Put one straight after that character, and leave room for it.",
                     name);
}

bool lucky_memory(const Evidence *evidence, Cause *cause) {
    return evidence->is_by_luck && evidence->unset != NULL && say_unset(evidence, cause);
}

bool unset_memory(const Evidence *evidence, Cause *cause) {
    if (evidence->unset != NULL) {
        return say_unset(evidence, cause);
    }
    return evidence->unwritten != NULL &&
           cause_say(evidence, cause, "%s is used on line %zu before it is given a value.",
                     evidence->unwritten, evidence->fault.line);
}

/* Whether the faulty statement has `[name]`, and nothing more between the brackets. */
static bool is_index(const Statement *statement, const BodyToken *name) {
    for (const BodyToken *token = statement->first; token + 2 < statement->end; token++) {
        if (body_is_any(token, "[ +") && bytes_equal(token[1].token.text, name->token.text) &&
            body_is_any(token + 2, "] )")) {
            return true;
        }
    }
    return false;
}

bool loop_past_end(const Evidence *evidence, Cause *cause) {
    const Statement *faulty =
        evidence->is_past_end
            ? evidence_ran_at(evidence, evidence->fault.file, evidence->fault.line)
            : NULL;
    for (const Statement *loop = faulty; (loop = evidence_loop_around(evidence, loop)) != NULL;) {
        const BodyToken *bound = statement_find(loop, "<=");
        if (bound != NULL && bound[-1].token.kind == TOKEN_WORD && is_index(faulty, bound - 1) &&
            body_is_any(bound + 2, "; )")) {
            return cause_say(evidence, cause,
                             "The loop on line %zu tests with <=, which takes the index one past "
                             "the last element.",
                             statement_line(loop));
        }
    }
    return false;
}

/* Of the loops that began in the first half of the run and were still going at its end, the last.
 */
bool endless_loop(const Evidence *evidence, Cause *cause) {
    const Trail *trail = evidence->trail;
    const Statement *found = NULL;
    uint32_t latest_start = 0;
    for (size_t i = 0; i + 1 < evidence->statements.count; i++) {
        const Statement *loop = &evidence->statements.items[i];
        bool is_running = statement_is_loop(loop) && trail->runs[i] > 0 &&
                          trail->latest[i] < trail->steps / 2 &&
                          trail->latest[i + 1] > trail->steps - trail->steps / 100;
        if (is_running && trail->latest[i] > latest_start) {
            found = loop;
            latest_start = trail->latest[i];
        }
    }
    bool was_stopped =
        evidence->verdict == VERDICT_CPU_LIMIT || evidence->verdict == VERDICT_OUTPUT_LIMIT;
    return was_stopped && found != NULL &&
           cause_say(evidence, cause,
                     "The loop on line %zu did not end. Check that each round brings it nearer to "
                     "its end.",
                     statement_line(found));
}
