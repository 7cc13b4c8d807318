/* Values as C, in the terms of the suite's harness (assets/tests/harness.h). */
#pragma once

#include "spec/assignment.h"
#include "value/extent.h"
#include "value/nodes.h"

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    const Comparison *comparison;
    GString *out;
    int depth; /* of the indent */
    /* These are NULL except within linked data whose sharing matters. */
    const NodeTable *nodes; /* that are being built */
    GHashTable *places;     /* from a node's fields to where it was first expected */
} CodeWriter;

void code_line(const CodeWriter *writer, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A string literal; a long one is broken after each line of the text. */
const char *code_text(const CodeWriter *writer, Bytes text);

/* "int *name" */
const char *code_declaration(const CodeWriter *writer, const Type *type, const Siblings *siblings,
                             const char *name);

/* An expression for a fresh copy of the value, or for garbage where it is VALUE_UNSET. */
const char *code_value(const CodeWriter *writer, const Type *type, const Value *value,
                       const Siblings *siblings);

const char *code_number(const CodeWriter *writer, const Type *type, const Value *value);

/* The elements of an array with commas between them, and with `siblings` also its sentinel. */
const char *code_elements(const CodeWriter *writer, const Type *type, const Value *value,
                          size_t count, const Siblings *siblings);

/* expect.c: writes the lines that expect `place` to hold the value. */
void code_expect(const CodeWriter *writer, const char *place, const Type *type, const Value *value,
                 bool any_order);

/* Whether it is a number or points to one. Those are expected first, as they may be lengths. */
bool holds_one_number(const Type *type);

/* call.c: writes the statements that make and judge the case's call with this index. */
void code_call(const CodeWriter *outer, const Case *item, size_t index);

/* expressible.c: whether code_call() can write each of its calls. */
bool code_can_express(const Case *item);

/* Whether any right answer has this part. */
bool call_expects(const Call *call, size_t part);
