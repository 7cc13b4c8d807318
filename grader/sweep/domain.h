/* A domain is the set of values that a sweep may give to one thing. Domains form a tree with the
 * same structure as the type: the domain of an array has one for its elements and one for its
 * size. */
#pragma once

#include "value/shape.h"
#include "value/value.h"
#include "yaml/yaml.h"

/* The keys that give a size. A later bound may name the last size that each one gave. */
typedef enum { SIZE_LENGTH, SIZE_ROWS, SIZE_COLS, SIZE_SQUARE, SIZE_NODES, SIZE_KEYS } SizeKey;

typedef enum { BOUND_NUMBER, BOUND_MEMBER, BOUND_SIZE } BoundKind;

/* One end of a range. Its value is `offset`, plus a field for BOUND_MEMBER or the latest size for
 * BOUND_SIZE. The field is in the record that lies `level` records outside the current one. */
typedef struct {
    BoundKind kind;
    size_t level;
    size_t index; /* of the member, or a SizeKey */
    int64_t offset;
} Bound;

typedef enum {
    DOMAIN_CHOICES,
    DOMAIN_RANGE,
    DOMAIN_REALS,
    DOMAIN_POINTER,  /* to one `element` */
    DOMAIN_SEQUENCE, /* an array or a string of `element`s */
    DOMAIN_GRID,     /* a sequence of sequences that all have one size */
    DOMAIN_LINKED,   /* a list whose nodes are the record `element`, with their links left NULL */
    DOMAIN_TREE,     /* the same for a tree, of any shape */
    DOMAIN_NODE,     /* any node of the sibling `low` */
    DOMAIN_RECORD,   /* a struct, or the arguments of a call */
} DomainKind;

typedef struct Domain Domain;

typedef struct {
    size_t index; /* among the record's fields */
    const Domain *domain;
} Member;

struct Domain {
    DomainKind kind;
    const Type *type;
    const Node *node;

    const Value *choices;
    size_t choice_count;
    Bound low, high;
    double least, most;

    const Domain *element;
    const Domain *size; /* NULL where the shape fixes it */
    SizeKey size_key;
    int64_t key_step; /* a tree's data is this, twice this and so on, from left to right; or 0 */

    const Value *given; /* a value for each field; VALUE_UNSET for members and lengths */
    Member *members;    /* as the spec orders them */
    size_t member_count;
};
