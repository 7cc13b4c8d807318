/* Code as the compiler sees it: functions and data, and what each of them uses. Everything lives in
 * an arena. Names and places come from the student, and are not yet printable. */
#pragma once

#include "base/arena.h"

typedef struct {
    const char *file; /* NULL if it is unknown */
    size_t line;
} CodePlace;

typedef enum {
    USE_CALL,
    USE_NAME, /* of a variable or a constant, or of a function for its address */
    USE_LOOP,
    USE_GOTO, /* that makes a loop */
} UseKind;

typedef struct CodeUnit CodeUnit;

typedef struct {
    UseKind kind;
    const char *symbol; /* "" for a loop */
    CodeUnit *target;   /* NULL unless these sources define it */
    CodePlace place;    /* known only in a function */
    bool recurs;        /* each circle of calls has at least one use that is marked so */
} CodeUse;

typedef enum { UNIT_FUNCTION, UNIT_CONSTANT, UNIT_VARIABLE } UnitKind;

struct CodeUnit {
    UnitKind kind;
    const char *symbol;
    const char *name; /* as the source has it */
    bool is_exported;
    bool is_foreign;    /* it comes from a header of the system's or the instructor's */
    bool calls_pointer; /* itself, or in a function that it calls */
    CodeUse *uses;
    size_t use_count;
    size_t depth; /* for the search for circles */
};

/* The units of one source file. */
typedef struct {
    Arena *arena;
    CodeUnit **items;
    size_t count;
    GHashTable *by_symbol;
} CodeUnits;

static inline void unit_add_use(Arena *arena, CodeUnit *unit, CodeUse use) {
    *ARENA_PUSH(arena, unit->uses, unit->use_count) = use;
}

/* The file's name among the sources, from the last quoted string of a directive; or NULL. */
const char *unit_file_name(Arena *arena, Bytes directive);

GHashTable *unit_table_new(Arena *arena);
