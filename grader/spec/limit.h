/* What code may use: the assignment's limits, and those that a step or a group sets for itself. */
#pragma once

#include "yaml/yaml.h"

/* The limits that a step or a group can set. */
typedef enum {
    LIMIT_CPU,
    LIMIT_WALL,
    LIMIT_MEMORY,
    LIMIT_OUTPUT,
    LIMIT_FILE_SIZE,
    LIMIT_PROCESSES,
} LimitKind;

typedef struct {
    double cpu;    /* seconds of CPU time for one call or run */
    double wall;   /* seconds that one call or run may spend waiting */
    size_t memory; /* bytes, as are the other sizes */
    size_t output; /* for one call or run */
    size_t file_size;
    size_t processes; /* that student code may have besides its own */
    double compile_time;
    size_t compile_memory;
    double deadline; /* seconds of running and waiting for a whole submission */
    unsigned own;    /* a bit for each LimitKind that a step or a group has set */
} Limits;

static inline bool limit_is_own(const Limits *limits, LimitKind kind) {
    return (limits->own >> kind & 1) != 0;
}

/* Such a limit is there to tell slow code from fast, so code that meets it may well be right. */
static inline bool limits_have_own_time(const Limits *limits) {
    return limit_is_own(limits, LIMIT_CPU) || limit_is_own(limits, LIMIT_WALL);
}

/* The top level's `limits`, which may be NULL, over the defaults. */
bool limits_read(Limits *limits, const Node *map, GError **error);

/* Applies a step's or a group's `limits`, which may be NULL, to those that it inherits. */
bool limits_override(Limits *limits, const Node *map, GError **error);

/* Raises each limit of a call to `other`'s, where that is higher. */
void limits_widen(Limits *limits, const Limits *other);
