/* An action is one thing that a reviewer did. It adds decisions, removes decisions, or undoes
 * another action. Each is a file of its own that never changes; docs/review.md gives its fields. */
#pragma once

#include "result/result.h"

#include <jansson.h>

typedef struct ReviewAction ReviewAction;

typedef enum { DECISION_COMMENT, DECISION_CRITERION, DECISION_DONE } DecisionKind;

const char *decision_kind_id(DecisionKind kind);              /* "comment", "criterion" or "done" */
bool decision_kind_parse(const char *id, DecisionKind *kind); /* `id` may be NULL */

/* Strings are printable. */
typedef struct {
    const char *id; /* its action's, and its number there */
    const ReviewAction *action;
    const char *student, *name; /* as the download has them; the name may be NULL */
    const char *work;           /* the digest of the files that the reviewer saw */
    DecisionKind kind;
    const char *entry;     /* the id of the criterion, or of the comment's item; or NULL */
    Points points, out_of; /* of a criterion */
    const char *text;      /* of a comment; NULL if it only gives an item */
    Location where;        /* of a comment; with no file it is on the whole */
} Decision;

struct ReviewAction {
    const char *id; /* its file's name, less ".json"; these sort by time */
    const char *assignment, *reviewer, *time;
    Decision *added;
    size_t added_count;
    const char **removed; /* decisions' ids */
    size_t removed_count;
    const char *undone; /* an action's id, or NULL */
};

/* Whether they say the same of the same files. Each partner gets a copy of a decision, so that it
 * stays theirs if the group changes. */
bool decisions_are_copies(const Decision *a, const Decision *b);
bool decisions_hold_copy(const GPtrArray *decisions, const Decision *decision);

/* Gives a new action its id and time, which live in the arena. */
void action_stamp(Arena *arena, ReviewAction *action);

/* Whether action_stamp() could have made the id in this file name. */
bool action_is_file_name(const char *name);

/* The text of its file, in the arena. */
Bytes action_write(Arena *arena, const ReviewAction *action);

/* Reads the text of the file at `path` into the arena. NULL after a usage error. */
ReviewAction *action_read(Arena *arena, const char *path, Bytes text, GError **error);
