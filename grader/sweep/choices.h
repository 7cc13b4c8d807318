/* The leaves of a sweep: lists of choices, ranges and single values. */
#pragma once

#include "sweep/domain.h"

/* A record that is being read, with the fields that have a value by this point. */
typedef struct Names Names;
struct Names {
    const Type *record;
    bool *is_known;
    const Function *function; /* if the record stands for its parameters */
    const Names *outer;
};

typedef struct {
    Arena *arena;
    const GridStyle *grid;
    bool is_sample;
    bool has_size[SIZE_KEYS];
    bool may_leave_globals;
    const Function *function; /* until the record of its parameters is begun */
    const Names *names;
    GError **error;
} SweepReader;

extern const char *const SIZE_KEY_NAMES[SIZE_KEYS];

Domain *domain_new(Arena *arena, DomainKind kind, const Type *type, const Node *node);

/* The field or parameter with this name, or -1. */
int member_named(const Names *names, const char *name);

/* `node` is a list or a scalar. NULL on error. */
const Domain *choices_read(const SweepReader *reader, const Type *type, const Node *node);
