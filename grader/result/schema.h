/* Describes the JSON form of a result in tables. json.c walks them to write a result and
 * json_read.c to read one, so the two cannot drift apart. A new field needs one row in schema.c. */
#pragma once

#include "result/result.h"

enum { RESULT_FORMAT = 1 };

typedef enum {
    MEMBER_LINE,   /* a string of one line */
    MEMBER_TEXT,   /* a string of any number of lines */
    MEMBER_BOOL,   /* bool */
    MEMBER_COUNT,  /* size_t */
    MEMBER_POINTS, /* Points */
    MEMBER_CHOICE, /* an enum, written as its name */
    MEMBER_OBJECT, /* a struct in place */
    MEMBER_LINK,   /* a pointer to a struct, or NULL */
    MEMBER_LIST,   /* a pointer to items, and their count */
} JsonMemberKind;

typedef struct JsonMember JsonMember;
struct JsonMember {
    const char *key;
    JsonMemberKind kind;
    bool is_required;      /* otherwise it may be absent or null, and is then zero */
    bool is_null_if_empty; /* for a list */
    size_t offset;
    const char *(*choice)(unsigned value); /* an enumerator's name; NULL past the last */
    const JsonMember *members;             /* a struct's members, ending with a NULL key */
    const JsonMember *item;                /* describes each item of a list */
    size_t size;                           /* of a linked struct or a list's item */
    size_t count_offset;
};

/* Describes a Result. */
extern const JsonMember RESULT_SCHEMA;
