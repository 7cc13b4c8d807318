/* The student's sources, and what can be said of places in them. */
#pragma once

#include "base/file.h"
#include "result/result.h"
#include "source/functions.h"
#include "source/messages.h"

typedef struct {
    Arena *arena;
    const Files *sources; /* as handed in */
    const Messages *messages;
    Functions *functions; /* of those sources; read when first needed */
} Findings;

/* Its `file` is NULL if that is not one of the student's. */
Location findings_locate(Findings *findings, const char *file, size_t line, size_t column);

/* Its line as a sentence names it, or NULL if it is nowhere. */
const char *findings_line(const Findings *findings, const Location *where);

/* Of the function with this name; nowhere if the student has none. */
Location findings_heading(Findings *findings, const char *function);

/* A message, located and put in a beginner's words. */
Diagnostic findings_diagnostic(Findings *findings, const Message *message);

/* Adds the errors that kept `function` from being built; with NULL, those that stopped everything.
 */
void findings_add_errors(Findings *findings, const char *function, Failure *failure);

/* Adds the warnings that could explain a failure of `function` or of what it calls. */
void findings_add_warnings(Findings *findings, const char *function, Failure *failure);

/* The student's function whose name is nearly this one, or NULL. */
const char *findings_similar_function(Findings *findings, const char *name);
