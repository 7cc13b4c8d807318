/* The JSON form of a result as tables, so that writing and reading cannot drift apart. */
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
    bool is_required; /* otherwise it may be absent or null, and is then zero */
    size_t offset;
    const char *(*choice)(unsigned value); /* its name; NULL past the last */
    const JsonMember *members;             /* of a struct; they end with one that has no key */
    const JsonMember *item;                /* of a list */
    size_t size;                           /* of a linked struct or a list's item */
    size_t count_offset;
};

/* Describes a Result. */
extern const JsonMember RESULT_SCHEMA;
