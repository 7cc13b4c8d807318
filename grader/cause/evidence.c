#include "cause/evidence.h"

#include "base/text.h"

bool cause_say(const Evidence *evidence, Cause *cause, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    cause->text = arena_own(evidence->arena, g_strdup_vprintf(format, arguments), g_free);
    va_end(arguments);
    return true;
}

const char *cause_at(const Evidence *evidence, Cause *cause, const Statement *statement,
                     uint32_t run) {
    cause->file = statement->file;
    cause->line = statement_line(statement);
    cause->moment = (Moment){(uint32_t)(statement - evidence->statements.items), run};
    return line_of(evidence, statement);
}

const char *line_of_cause(const Evidence *evidence, const Cause *cause) {
    return text_line_name(evidence->arena, evidence->file_count, cause->file, cause->line);
}

const char *line_of_fault(const Evidence *evidence) {
    const Location *fault = &evidence->fault;
    return text_line_name(evidence->arena, evidence->file_count, fault->file, fault->line);
}

const char *line_of(const Evidence *evidence, const Statement *statement) {
    return text_line_name(evidence->arena, evidence->file_count, statement->file,
                          statement_line(statement));
}

const Statement *evidence_statement(const Evidence *evidence, Moment moment) {
    bool is_real = moment.run > 0 && moment.statement < evidence->statements.count;
    return is_real ? &evidence->statements.items[moment.statement] : NULL;
}

const Statement *evidence_governor(const Evidence *evidence, const Statement *statement) {
    return statement != NULL && statement->governor >= 0
               ? &evidence->statements.items[statement->governor]
               : NULL;
}

const Statement *evidence_loop_around(const Evidence *evidence, const Statement *statement) {
    do {
        statement = evidence_governor(evidence, statement);
    } while (statement != NULL && !statement_is_loop(statement));
    return statement;
}

uint32_t evidence_runs(const Evidence *evidence, const Statement *statement) {
    return evidence->trail->runs[statement - evidence->statements.items];
}

const Statement *evidence_ran_at(const Evidence *evidence, const char *file, size_t line) {
    for (size_t i = evidence->statements.count; i-- > 0;) {
        const Statement *statement = &evidence->statements.items[i];
        if (evidence->trail->runs[i] > 0 && statement_has_line(statement, file, line)) {
            return statement;
        }
    }
    return NULL;
}

Moment evidence_print_at(const Evidence *evidence, size_t offset) {
    const Trail *trail = evidence->trail;
    for (size_t i = 0; i < trail->print_count; i++) {
        if (offset < trail->prints[i].end || (i + 1 == trail->print_count && i + 1 < MAX_PRINTS)) {
            return trail->prints[i].moment;
        }
    }
    return (Moment){0, 0};
}

const char *evidence_quote(const Evidence *evidence, Bytes text) {
    enum { LONGEST = 40 };
    while (text.size > 1 && g_ascii_isspace(text.data[text.size - 1])) {
        text.size--;
    }
    const char *start = text_one_line(evidence->arena, (Bytes){text.data, MIN(text.size, LONGEST)});
    return arena_printf(evidence->arena, "\"%s%s\"", start, text.size > LONGEST ? "..." : "");
}
