/* The class as the review page shows it: its queues, its earlier comments and its latest actions.
 * The caller releases each JSON value. */
#pragma once

#include "review/session.h"

json_t *overview_of_class(const Session *session);

/* One entry's row of the queue. */
json_t *overview_of_entry(const Session *session, const SessionEntry *entry);

/* Everyone who makes the mistake, each with their line. */
json_t *overview_of_mistake(const Session *session, const Mistake *mistake);

/* What the action did and to whom, in words. */
json_t *overview_of_action(const Session *session, const ReviewAction *action);

/* The handles of those whose decision from this action, which may be NULL, has since been edited.
 * An undo leaves them the edited one. */
json_t *overview_of_edited(const Session *session, const ReviewAction *undone);

/* A mistake's key, its words and its number of students. */
json_t *overview_name_mistake(const Mistake *mistake);
