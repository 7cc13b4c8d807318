#include "cause/rules.h"

static bool say_unset(const Evidence *evidence, Cause *cause) {
    cause->file = evidence->unset_at.file;
    cause->line = evidence->unset_at.line;
    /* Which element was never written is best seen where its garbage was printed. */
    if (evidence->comparison != NULL &&
        !g_utf8_validate_len(evidence->actual.data, evidence->actual.size, NULL)) {
        blame_print(evidence, cause, true);
    }
    const Statement *change = evidence->unset_name != NULL
                                  ? find_change(evidence, evidence->unset_at.function,
                                                bytes_of(evidence->unset_name), false)
                                  : NULL;
    bool is_elsewhere =
        change != NULL && (statement_reads(change) || evidence_runs(evidence, change) == 0);
    return is_elsewhere
               ? cause_say(evidence, cause, "%s Line %s gives it one, but had not run by then.",
                           evidence->unset, line_of(evidence, change))
               : cause_say(evidence, cause, "%s", evidence->unset);
}

/* The name of the first variable of the faulty line that is unterminated, or else unwritten. */
static const char *faulty_variable(const Evidence *evidence, bool is_unterminated) {
    const Statement *statement =
        evidence_ran_at(evidence, evidence->fault.file, evidence->fault.line);
    for (size_t i = 0; i < evidence->variable_count && statement != NULL; i++) {
        const Variable *variable = &evidence->variables[i];
        const BodyToken *use = statement_find(statement, variable->name);
        bool is_read = use != NULL && !body_is(use + 1, "=") && !body_is(use - 1, "&");
        if (is_read && (is_unterminated ? variable->lacks_terminator : variable->is_unwritten)) {
            return variable->name;
        }
    }
    return NULL;
}

/* Whether a string was read until it ran out: by the C library, or by a loop that looks for its
 * end. */
static bool looks_for_terminator(const Evidence *evidence) {
    const Statement *statement =
        evidence_ran_at(evidence, evidence->fault.file, evidence->fault.line);
    return evidence->verdict == VERDICT_MEMORY_ERROR && statement != NULL &&
           !evidence->stop->state.fault.is_write &&
           statement_find(statement, "printf puts fprintf fputs sprintf strlen strcmp strcpy "
                                     "strcat strchr strstr atoi '\\0'") != NULL;
}

/* Garbage that a %c printed comes of a wrong index, and zeroes also mend an array of counts. */
static bool prints_garbage_string(const Evidence *evidence) {
    const char *garbage = NULL;
    if (evidence->comparison == NULL ||
        g_utf8_validate_len(evidence->actual.data, evidence->actual.size, &garbage)) {
        return false;
    }
    const Statement *printer = evidence_statement(
        evidence, evidence_print_at(evidence, (size_t)(garbage - evidence->actual.data)));
    const BodyToken *format = printer != NULL ? statement_string(printer) : NULL;
    return printer != NULL &&
           (statement_find(printer, "puts fputs") != NULL ||
            (format != NULL &&
             g_strstr_len(format->token.text.data, (gssize)format->token.text.size, "%s") != NULL));
}

bool missing_terminator(const Evidence *evidence, Cause *cause) {
    const char *name = looks_for_terminator(evidence)    ? faulty_variable(evidence, true)
                       : prints_garbage_string(evidence) ? evidence->unset_text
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

bool no_room_for_string(const Evidence *evidence, Cause *cause) {
    const Statement *statement =
        evidence_ran_at(evidence, evidence->fault.file, evidence->fault.line);
    bool stores_string = evidence->verdict == VERDICT_MEMORY_ERROR && statement != NULL &&
                         evidence->stop->state.fault.is_write &&
                         statement_find(statement, "scanf fscanf gets sprintf") != NULL;
    const char *name = stores_string ? faulty_variable(evidence, true) : NULL;
    return name != NULL && cause_say(evidence, cause,
                                     "%s is too small for the string that line %s puts in it. It "
                                     "needs room for every character, and one more for the '\\0'.",
                                     name, line_of_fault(evidence));
}

bool lucky_memory(const Evidence *evidence, Cause *cause) {
    return evidence->is_by_luck && evidence->unset != NULL && say_unset(evidence, cause);
}

bool unset_memory(const Evidence *evidence, Cause *cause) {
    if (evidence->unset != NULL) {
        return say_unset(evidence, cause);
    }
    const char *name = faulty_variable(evidence, false);
    return name != NULL &&
           cause_say(evidence, cause, "%s is used on line %s before it is given a value.", name,
                     line_of_fault(evidence));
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

/* UBSan gives its index only in words, and names an index that is too small by its sign. */
static bool is_past_end(const Evidence *evidence) {
    const Fault *fault =
        evidence->verdict == VERDICT_MEMORY_ERROR ? &evidence->stop->state.fault : NULL;
    if (fault == NULL || fault->kind == FAULT_ADDRESS) {
        return fault != NULL && fault->region.size > 0 &&
               (uint64_t)fault->region.offset == fault->region.size;
    }
    return fault->kind == FAULT_UNDEFINED && strstr(fault->detail, "ndex -") == NULL;
}

bool loop_past_end(const Evidence *evidence, Cause *cause) {
    const Statement *faulty =
        is_past_end(evidence)
            ? evidence_ran_at(evidence, evidence->fault.file, evidence->fault.line)
            : NULL;
    for (const Statement *loop = faulty;
         faulty != NULL && (loop = evidence_loop_around(evidence, loop)) != NULL;) {
        const BodyToken *bound = statement_find(loop, "<=");
        if (bound != NULL && bound[-1].token.kind == TOKEN_WORD && is_index(faulty, bound - 1) &&
            body_is_any(bound + 2, "; )")) {
            return cause_say(evidence, cause,
                             "The loop on line %s tests with <=, which takes the index one past "
                             "the last element.",
                             line_of(evidence, loop));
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
           cause_say(evidence, cause, "The loop on line %s did not end.", line_of(evidence, found));
}
