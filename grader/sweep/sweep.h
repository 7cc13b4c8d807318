/* The inputs that `every` and `sample` describe: a tree of domains, one for each part of a value.
 */
#pragma once

#include "value/shape.h"
#include "value/value.h"
#include "yaml/yaml.h"

enum { MAX_GROUP_CASES = 1000000 };

/* The keys that give a size. A later bound may name the last size that each one gave. */
typedef enum { SIZE_LENGTH, SIZE_ROWS, SIZE_COLS, SIZE_SQUARE, SIZE_KEYS } SizeKey;

typedef enum { BOUND_NUMBER, BOUND_MEMBER, BOUND_SIZE } BoundKind;

/* One end of a range: `offset`, plus a member of the record `level` records out, or a size. */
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

    const Value *given; /* a value for each field; VALUE_UNSET for members and lengths */
    Member *members;    /* as the spec orders them */
    size_t member_count;
};

typedef struct {
    const Function *function;
    const Domain *arguments; /* a record with a field for each parameter */
    size_t sample_size;      /* 0 for `every` */
    uint64_t seed;
} Sweep;

/* `group` is the map that holds `every`, or `sample` with `size` and `seed`. `given` has a value
 * for each parameter that the group fixes and VALUE_UNSET for the rest. The result is in the arena.
 */
const Sweep *sweep_read(Arena *arena, const GridStyle *grid, const Function *function,
                        const Value *given, const Node *group, GError **error);

/* True if both are one description, shared by an alias, of the same call with nothing given. */
bool sweeps_are_alike(const Sweep *a, const Sweep *b);
