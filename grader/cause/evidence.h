/* All that is known of one failing case, and the questions that rules ask of it. */
#pragma once

#include "case/prompts.h"
#include "execute/batch.h"
#include "inspect/statements.h"
#include "inspect/values.h"
#include "result/result.h"
#include "source/messages.h"
#include "value/compare.h"

typedef struct {
    Arena *arena; /* for what the rules give */
    Verdict verdict;
    Location fault;           /* where it was stopped; may be nowhere */
    const Stop *stop;         /* NULL if it gave an answer */
    bool is_result_wrong;     /* the returned value is what differs */
    const char *called;       /* the function of the failing call */
    const Messages *messages; /* the compiler's */
    size_t file_count;        /* of the submission */

    Bytes input;

    /* NULL unless standard output is what differs, and the spec gives it as plain text. */
    const Comparison *comparison;
    Bytes expected, actual;
    Prompts prompts; /* that were taken out of `actual` */
    Bytes *others;   /* what some other cases of the same group expect */
    size_t other_count;

    /* If the case could not be inspected, there are no statements and the trail is all zeroes. */
    Statements statements;
    const Trail *trail;
    const Variable *variables; /* where it was stopped */
    size_t variable_count;

    /* Memory whose content was shown to change the outcome (judge/unwritten.h). */
    const char *unset; /* a sentence on it, or NULL */
    Location unset_at;
    const char *unset_name; /* if it is one variable, and no array */
    const char *unset_text; /* its name, if it may hold a string */
    bool is_by_luck;        /* the case fails only with some contents */
} Evidence;

typedef struct {
    const char *id, *title; /* NULL for what is only a symptom, and so not the same for everyone */
    const char *text;       /* printable sentences */
    const char *file;       /* with `line`, the place to look at; or NULL */
    size_t line;
    Moment moment;          /* when the variables there are worth seeing */
    const Message *warning; /* that says the same, or NULL */
} Cause;

/* Fills in the text and the place, and returns true, if the rule applies. */
typedef bool CauseRule(const Evidence *evidence, Cause *cause);

/* Sets the text. Returns true, so that a rule can end with it. */
bool cause_say(const Evidence *evidence, Cause *cause, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Sets the place. A `run` of 0 asks for no variables. Returns the line's name. */
const char *cause_at(const Evidence *evidence, Cause *cause, const Statement *statement,
                     uint32_t run);

/* Lines as a sentence names them: see text_line_name(). */
const char *line_of_cause(const Evidence *evidence, const Cause *cause);
const char *line_of_fault(const Evidence *evidence);
const char *line_of(const Evidence *evidence, const Statement *statement);

/* NULL for a moment that is none, or that a forged trail made up. */
const Statement *evidence_statement(const Evidence *evidence, Moment moment);
const Statement *evidence_governor(const Evidence *evidence, const Statement *statement);
const Statement *evidence_loop_around(const Evidence *evidence, const Statement *statement);
uint32_t evidence_runs(const Evidence *evidence, const Statement *statement);

/* The last statement that ran and has this line, or NULL. */
const Statement *evidence_ran_at(const Evidence *evidence, const char *file, size_t line);

/* What printed the byte at this offset of the output; past its end, what printed last. */
Moment evidence_print_at(const Evidence *evidence, size_t offset);

/* The start of a text, in quotes, printable and short. */
const char *evidence_quote(const Evidence *evidence, Bytes text);
