/* Types made by hand, and values of them written as in a spec, for tests that compile nothing. */
#pragma once

#include "spec/assignment.h"

extern const Type A_BOOL, A_CHAR, AN_INT, A_BYTE, A_LONG, A_SIZE, A_FLOAT, A_DOUBLE, A_STRING;
extern const Type A_COLOUR;     /* enum { RED, GREEN = 5, VERDANT = 5 } */
extern const Type A_POINT;      /* struct { int x; double y; } */
extern const Type AN_INT_CHAIN; /* struct node { int value; struct node *next; } * */
extern const Type A_PAIR_CHAIN; /* struct pair { struct pair *next; char key; int count; } * */

/* Lasts until the program ends, as does all that the functions below return. */
Arena *test_arena(void);

const Type *pointer_to(const Type *element);
const Type *array_of(const Type *element, int64_t length);

/* A pointer whose length is the sibling with this index. */
const Type *counted_by(const Type *element, int sibling);

const Node *node_from(const char *yaml);
const Value *value_from(const Type *type, const char *yaml);
