/* A class's decisions, from the actions in its folder's review/. A decision stands unless its
 * action is undone, or an action that is not undone removes it. That does not depend on the order
 * of the actions, so folders are merged by copying files, and writers need no lock. */
#pragma once

#include "rubric/action.h"

typedef struct Decisions Decisions;

/* It has no actions yet. It and all that it returns live in the arena. */
Decisions *decisions_new(Arena *arena);

/* Adds the folder's actions that are not known yet. A folder with no review/ has none. */
bool decisions_read(Decisions *decisions, const char *folder, GError **error);

/* It is a usage error if an action was made for another assignment. */
bool decisions_check(const Decisions *decisions, const char *assignment, GError **error);

/* Copies to `out` the actions that were read from other folders. */
bool decisions_copy(const Decisions *decisions, const char *out, GError **error);

/* Stamps the action, and adds it once its file is on the disk. Returns the added copy, or NULL. */
const ReviewAction *decisions_save(Decisions *decisions, const char *out, ReviewAction action,
                                   GError **error);

/* Of ReviewAction, in the order in which they were added. */
const GPtrArray *decisions_actions(const Decisions *decisions);

/* Appends to `into` the Decisions that stand under this student's id, oldest first. */
void decisions_of(const Decisions *decisions, const char *student, GPtrArray *into);

/* By their ids, whether they stand or not; or NULL. An action's id may be NULL. */
const ReviewAction *decisions_action(const Decisions *decisions, const char *id);
const Decision *decisions_find(const Decisions *decisions, const char *id);

bool decisions_stands(const Decisions *decisions, const Decision *decision);
bool decisions_is_replaced(const Decisions *decisions, const Decision *decision); /* by an edit */
bool decisions_is_undone(const Decisions *decisions, const ReviewAction *action);
