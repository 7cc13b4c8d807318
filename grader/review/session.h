/* A class that is open for review. It keeps a short entry for each piece of work, and reads a
 * student's result only when they are shown. */
#pragma once

#include "class/mark.h"
#include "dashboard/mistakes.h"

typedef struct {
    const Student *student; /* the first of the partners who is not a group */
    const char *handle;     /* stands for them in requests, and gives no name away */
    const char *work;       /* as in StudentMark */
    bool is_flagged;        /* any partner is, as in StudentMark */
    bool is_ungraded;
    bool needs_criteria; /* they have a mark that is not set by an override */
} SessionEntry;

/* Whether this partner gets a mark from the entry, and is not just the name of its group. */
static inline bool session_is_member(const SessionEntry *entry, const Student *partner) {
    return !partner->is_group || partner == entry->student;
}

typedef struct {
    Arena *arena;
    Course course;
    ClassFolder folder;
    SessionEntry *entries;
    size_t entry_count;
    GHashTable *by_handle, *by_student; /* of SessionEntry; the latter by each partner */
    GPtrArray *mistakes;                /* the common ones; their students index `entries` */
    const char *edition;                /* changes when the folder is regraded or edited */
    const char *published;              /* see publish_last_stamp() */
} Session;

/* Brings `*session`, which may be NULL, up to date with the folder. After an error, such as a run
 * that is in progress, it is left as it was. Nothing is locked, so a regrade need not wait. */
bool session_refresh(Session **session, const char *out, GError **error);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* Each gives NULL if there is none, or the argument is NULL. */
const SessionEntry *session_entry(const Session *session, const char *handle);
const Mistake *session_mistake(const Session *session, const char *key);

static inline const SessionEntry *mistake_entry(const Session *session, const Mistake *mistake,
                                                guint index) {
    return &session->entries[g_array_index(mistake->students, guint, index)];
}

/* NULL if whom it names is not under review. */
const SessionEntry *session_entry_of(const Session *session, const Decision *decision);

/* As partners_decisions() gives them. The caller frees the array. */
GPtrArray *session_decisions(const Session *session, const SessionEntry *entry);

/* The same, as partners_counted() gives them for each member. The caller frees the outer array. */
GPtrArray *session_counted(const Session *session, const SessionEntry *entry);

/* Digests, in the arena, of what a reviewer must have seen in order to act on it. */
const char *session_entry_revision(Arena *arena, const Session *session, const SessionEntry *entry);
const char *session_mistake_revision(Arena *arena, const Session *session, const Mistake *mistake);

/* Whether the reports have the decisions, the policy and the roster as they are. */
bool session_is_exported(const Session *session);
