/* The variables, struct fields and named constants of one source, read from its tokens. A wrong
 * guess only gives an edit that does not compile, or loses one. */
#pragma once

#include "inspect/statements.h"

typedef enum { NAME_VARIABLE, NAME_FIELD, NAME_CONSTANT } NameRole;

typedef struct {
    NameRole role;
    const char *text;
    const char
        *type;   /* "int" for any whole number, "float" for any other, "char", or a type's name */
    size_t rank; /* its stars and brackets */
    const char *declared, *scope_end; /* places in the source; a global's scope has no end */
} Name;

typedef struct {
    Name *items;
    size_t count;
} SourceNames;

SourceNames names_read(Arena *arena, const Outline *outline, const Statements *statements);

bool name_is_visible(const Name *name, const BodyToken *where);

/* What this token names, or NULL. */
const Name *names_find(const SourceNames *names, const BodyToken *token);

static inline bool name_is_number(const Name *name, const char *type) {
    return name != NULL && name->rank == 0 && strcmp(name->type, type) == 0;
}
